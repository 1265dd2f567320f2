// Finds what surrounds a place in a statement.
import { foldedName, type Group, isParentheses, type Node, splitAtCommas } from '../rewrite/tree.ts';

const LAMBDA_FUNCTIONS = /^(?:(?:list|array)_(?:transform|apply|filter|reduce)|apply|filter|reduce|columns)$/;

/** The nodes inside one pair of brackets, and the index of the one at the place. */
export interface Level {
  readonly nodes: readonly Node[];
  readonly index: number;
}

/** From the innermost level to the statement's own. */
export function levelsAt(root: readonly Node[], offset: number): Level[] {
  const levels: Level[] = [];
  for (let nodes: readonly Node[] | undefined = root; nodes?.length; ) {
    const index: number = Math.max(
      0,
      nodes.findLastIndex((node) => node.start <= offset),
    );
    levels.unshift({ nodes, index });
    const node: Node = nodes[index]!;
    nodes = node.kind === 'group' && node.start < offset ? node.children : undefined;
  }
  return levels;
}

export interface Lambda {
  readonly parameters: readonly (string | undefined)[];
  /** The `->` or `:` before its body. */
  readonly arrow: Node;
  readonly body: readonly Node[];
}

/** The lambda among the arguments of a function that takes one. */
export function lambdaOf(name: Node | undefined, isMethod: boolean, { children }: Group): Lambda | undefined {
  const folded = foldedName(name) ?? '';
  if (!LAMBDA_FUNCTIONS.test(folded)) return undefined;
  const start = isMethod || folded === 'columns' ? 0 : children.findIndex(({ key }) => key === ',') + 1;
  if (start === 0 && !isMethod && folded !== 'columns') return undefined;
  const first = children[start];
  const at =
    first?.key === 'lambda' ? children.findIndex(({ key }, at) => at > start && key === ':') : start + 1;
  const arrow = children[at];
  if (arrow?.key !== (first?.key === 'lambda' ? ':' : '->')) return undefined;
  const names = isParentheses(first)
    ? first.children
    : children.slice(first?.key === 'lambda' ? start + 1 : start, at);
  const parameters = splitAtCommas(names).map(([parameter]) => foldedName(parameter));
  return { parameters, arrow, body: splitAtCommas(children.slice(at + 1))[0] ?? [] };
}

/** The lambda in the brackets at this level's index, if they are a call's. */
export function lambdaAt({ nodes, index }: Level): Lambda | undefined {
  const brackets = nodes[index];
  return isParentheses(brackets)
    ? lambdaOf(nodes[index - 1], nodes[index - 2]?.key === '.', brackets)
    : undefined;
}
