// Works out which text in an expression is JSON, from its syntax. `name-shapes.ts` follows its names.
import { hasWildcard } from '../../../builtins/json/json-path.ts';
import type { CatalogFunction } from '../../../catalog/function-definition.ts';
import { quotedText, readType } from '../rewrite/built-in-calls.ts';
import { isQuery } from '../rewrite/query-layout.ts';
import { chainEnd, isArithmetic, startsTerm, termSteps } from '../rewrite/terms.ts';
import { foldedName, type Group, isParentheses, type Node, splitAtCommas } from '../rewrite/tree.ts';
import { callShape } from './call-shapes.ts';
import { lambdaOf } from './levels.ts';
import { NameShapes } from './name-shapes.ts';
import { parsePath } from './paths.ts';
import {
  commonShape,
  elementShape,
  fieldShape,
  listShape,
  type NamedShape,
  type Shape,
  shapeOfType,
  structShape,
} from './shape.ts';

/** A statement or body, and what its names can mean outside it. */
export interface ShapeContext {
  readonly source: string;
  readonly root: readonly Node[];
  readonly parameters: readonly NamedShape[];
  /** The columns of imported files that hold JSON, by the SQL that reads them. */
  readonly files: ReadonlyMap<string, readonly NamedShape[]>;
  functions(name: string): readonly CatalogFunction[];
  /** The result of a user's macro, which for a table macro is a struct of its columns. */
  macro(name: string, args: readonly Shape[]): Shape | undefined;
  /** The columns of a stored table or view. */
  table(path: readonly string[]): readonly NamedShape[] | undefined;
}

/** Whether a path, as it is written, makes a function give a list. */
export function pathKind(path: readonly Node[]): 'one' | 'wildcard' | 'several' {
  const text = quotedText(path);
  if (text !== undefined) return hasWildcard(parsePath(text)) ? 'wildcard' : 'one';
  return path.at(-1)?.key === '[' && path.length === (path[0]!.key === 'array' ? 2 : 1) ? 'several' : 'one';
}

/** The right side of `->` takes in `||`, and that of `->>` does not. */
export function arrowPathEnd(nodes: readonly Node[], arrow: number): number | undefined {
  return chainEnd(
    nodes,
    arrow + 1,
    (key) => isArithmetic(key) || (key === '||' && nodes[arrow]!.key === '->'),
  );
}

export class ExpressionShapes {
  readonly context: ShapeContext;
  readonly names: NameShapes = new NameShapes(this);
  readonly #known = new Map<string, Shape>();

  constructor(context: ShapeContext) {
    this.context = context;
  }

  of(nodes: readonly Node[]): Shape {
    if (nodes.length === 0) return 'plain';
    const key = `${nodes[0]!.start}-${nodes.at(-1)!.end}`;
    if (!this.#known.has(key)) {
      // A recursive query comes back here, and then its other branch decides.
      this.#known.set(key, 'plain');
      this.#known.set(key, this.#expression(nodes));
    }
    return this.#known.get(key)!;
  }

  extracted(path: readonly Node[]): Shape {
    return pathKind(path) === 'one' ? 'json' : listShape('json');
  }

  #expression(nodes: readonly Node[]): Shape {
    if (nodes.length === 2 && ['#', 'columns'].includes(nodes[0]!.key))
      return this.names.anyColumn(nodes[0]!);
    const steps = startsTerm(nodes[0]) ? termSteps(nodes, 0) : [];
    if (steps.at(-1) === nodes.length - 1)
      return steps.length === 1 ? this.#core(nodes) : this.#step(nodes, steps.at(-2)! + 1);
    const arrow = nodes.findLastIndex(({ key }) => key === '->');
    if (arrow > 0 && arrowPathEnd(nodes, arrow) === nodes.length - 1)
      return this.extracted(nodes.slice(arrow + 1));
    const join = (steps.at(-1) ?? -1) + 1;
    if (nodes[join]?.key !== '||') return 'plain';
    const sides = [this.of(nodes.slice(0, join)), this.of(nodes.slice(join + 1))];
    return commonShape(sides.filter((side) => typeof side === 'object'));
  }

  /** A term whose last cast, subscript, field or modifier starts at `at`. */
  #step(nodes: readonly Node[], at: number): Shape {
    const [base, step, last] = [nodes.slice(0, at), nodes[at]!, nodes.at(-1)!];
    if (step.key === '::') return this.#typed(nodes.slice(at + 1));
    if (step.kind === 'group') {
      if (step.children.some(({ key }) => key === ':'))
        return typeof this.of(base) === 'object' ? this.of(base) : 'plain';
      const position = Number(this.context.source.slice(step.start + 1, step.end - 1)) - 1;
      return fieldShape(this.of(base), quotedText(step.children) ?? position);
    }
    if (step.key !== '.') return this.of(base);
    if (isParentheses(last)) return this.#call(nodes[at + 1]!, last, base);
    return this.names.qualified(nodes) ?? fieldShape(this.of(base), foldedName(last)!);
  }

  #core(nodes: readonly Node[]): Shape {
    const [first, last] = [nodes[0]!, nodes.at(-1)!];
    if (first.key === 'case') return commonShape(caseResults(nodes).map((result) => this.of(result)));
    if (last.kind === 'string' || last.kind === 'dollar-string') return this.#typed(nodes.slice(0, -1));
    if (last.kind !== 'group') return this.names.of(last);
    const { children } = last;
    const parts = splitAtCommas(children);
    if (last.key === '[') {
      const end = children.findIndex(({ key }) => key === 'for');
      return listShape(
        commonShape((end < 0 ? parts : [children.slice(0, end)]).map((part) => this.of(part))),
      );
    }
    if (last.key === '{') {
      const fields = parts.map((part) => this.field(part));
      return first === last ? structShape(fields) : listShape(commonShape(fields.map(({ shape }) => shape)));
    }
    if (isQuery(children)) {
      const shape = this.names.columnsOf(children)[0]?.shape ?? 'plain';
      return first === last ? shape : first.key === 'array' ? listShape(shape) : 'plain';
    }
    if (first.key === 'cast' || first.key === 'try_cast')
      return this.#typed(children.slice(children.findLastIndex(({ key }) => key === 'as') + 1));
    if (first !== last) return this.#call(first, last);
    return parts.length === 1
      ? this.of(children)
      : structShape(parts.map((part) => ({ name: '', shape: this.of(part) })));
  }

  /** Reads `name: value`, `name := value`, or a bare value, which a column names. */
  field(part: readonly Node[]): NamedShape {
    const at = part.findIndex(({ key }) => key === ':' || key === ':=' || key === '=>');
    const name = at < 0 ? foldedName(part.at(-1)) : (foldedName(part[0]) ?? quotedText(part.slice(0, 1)));
    return { name: name?.toLowerCase() ?? '', shape: this.of(part.slice(at + 1)) };
  }

  #typed(typeNodes: readonly Node[]): Shape {
    const type = readType(typeNodes, this.context.source);
    return type ? shapeOfType(type) : 'plain';
  }

  #call(nameNode: Node, brackets: Group, receiver?: readonly Node[]): Shape {
    const name = foldedName(nameNode) ?? '';
    const results = this.context
      .functions(name)
      .filter(({ kind }) => kind !== 'table')
      .map(({ returns }) => shapeOfType(returns));
    if (results.length > 0)
      return new Set(results.map((shape) => JSON.stringify(shape))).size === 1 ? results[0]! : 'unsure';
    const { children } = brackets;
    const end = children.findIndex(({ key }) => key === 'order' || key === 'ignore' || key === 'respect');
    const written = splitAtCommas(
      children.slice(children[0]?.key === 'distinct' ? 1 : 0, end < 0 ? undefined : end),
    );
    const args = receiver ? [receiver, ...written] : written;
    const lambda = lambdaOf(nameNode, receiver !== undefined, brackets);
    if (lambda) {
      const list = this.of(args[0]!);
      if (name.endsWith('filter')) return list;
      return name.endsWith('reduce')
        ? commonShape([elementShape(list), this.of(lambda.body)])
        : listShape(this.of(lambda.body));
    }
    return (
      this.context.macro(
        name,
        args.map((arg) => this.field(arg).shape),
      ) ?? callShape(name, args, this)
    );
  }
}

/** What follows each THEN and ELSE of the outermost CASE. */
function caseResults(nodes: readonly Node[]): Node[][] {
  const results: Node[][] = [];
  let current: Node[] | undefined;
  let depth = 0;
  for (const node of nodes.slice(1, -1)) {
    if (node.key === 'case') depth++;
    if (node.key === 'end') depth--;
    if (depth > 0 || !['when', 'then', 'else'].includes(node.key)) current?.push(node);
    else if (node.key === 'when') current = undefined;
    else {
      current = [];
      results.push(current);
    }
  }
  return results;
}
