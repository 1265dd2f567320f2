// A macro's body is rewritten once, for any argument, so its casts and subscripts would take JSON for text.
import { SqlError } from '../../../sql/sql-error.ts';
import type { Site } from '../rewrite/rewriter.ts';
import { foldedName, isParentheses, type Node, someNode, splitAtCommas } from '../rewrite/tree.ts';

const HARMLESS_TYPES = ['json', 'variant', 'varchar', 'text', 'string'];

/** Rewrites nothing, but refuses a call that passes JSON to such a macro. */
export function macroArgumentRule({ nodes, index, pass }: Site): undefined {
  const { definitions } = pass.lowering;
  const [name, brackets] = [foldedName(nodes[index]), nodes[index + 1]];
  if (name === undefined || !isParentheses(brackets)) return;
  const macro = definitions.macroNamed(name);
  const shapes = macro && definitions.shapesIn(pass.request);
  if (!shapes) return;
  splitAtCommas(brackets.children).forEach((arg, position) => {
    const { name: label, shape } = shapes.field(arg);
    const parameter = arg[1]?.key === ':=' || arg[1]?.key === '=>' ? label : macro.parameters[position];
    if (shape !== 'json' || !readsAsText(macro.body, parameter) || !definitions.hasMacro(name)) return;
    throw new SqlError(`The macro ${name} would take this JSON for text`, {
      span: arg[0],
      hint: `In its body, write ${parameter}::JSON before the cast or subscript.`,
    });
  });
}

function readsAsText(body: readonly Node[], parameter: string | undefined): boolean {
  const isCast = (mark: string, [after, type, suffix]: readonly Node[]): boolean =>
    after?.key === mark && (!HARMLESS_TYPES.includes(type?.key ?? '') || suffix?.key === '[');
  return someNode(body, (node, at, siblings) => {
    if (isParentheses(node) && siblings[at - 1]?.key.endsWith('cast'))
      return foldedName(node.children[0]) === parameter && isCast('as', node.children.slice(1));
    const rest = siblings.slice(at + 1, at + 4);
    return foldedName(node) === parameter && (rest[0]?.key === '[' || isCast('::', rest));
  });
}
