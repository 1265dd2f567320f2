import { foldedName, isParentheses, type Node, splitAtCommas } from '../rewrite/tree.ts';
import { commonShape, findShape, type NamedShape } from './shape.ts';

export type Columns = readonly NamedShape[];

export const UNSURE_COLUMNS: Columns = [{ name: '*', shape: 'unsure' }];

export function unsureIfJson(columns: Columns): Columns {
  return columns.some(({ shape }) => shape !== 'plain') ? UNSURE_COLUMNS : [];
}

/** Applies a list of column names, if `list` is one. */
export function renamed(columns: Columns, list: Node | undefined): Columns {
  if (!isParentheses(list)) return columns;
  const names = splitAtCommas(list.children).map(([name]) => foldedName(name) ?? '');
  const isVague = columns.some(({ name }) => name === '*');
  const shapes = names.map(
    (name, at): NamedShape => ({ name, shape: isVague ? 'unsure' : (columns[at]?.shape ?? 'plain') }),
  );
  return [...shapes, ...columns.slice(names.length)];
}

export function united(left: Columns, right: Columns, byName: boolean): Columns {
  const merged = left.map(({ name, shape }, at) => ({
    name,
    shape: commonShape([shape, (byName ? findShape(right, name) : right[at]?.shape) ?? 'plain']),
  }));
  return byName ? [...merged, ...right.filter(({ name }) => !findShape(left, name))] : merged;
}
