// The rows of json_each and json_tree.
import { followPath, hasWildcard } from '../../../builtins/json/json-path.ts';
import { childrenOf, isContainer, JsonObject, type JsonValue } from '../../../builtins/json/json-value.ts';
import { SqlError } from '../../../sql/sql-error.ts';
import { type Field, JSON_TYPE, type SqlType, TEXT } from '../../../sql/types.ts';
import type { Value } from '../../../values/value.ts';
import { jsonText, kindOf } from './json-text.ts';
import { parsePath } from './paths.ts';

export const UBIGINT: SqlType = { kind: 'integer', bits: 64, signed: false };

export const TREE_COLUMNS: readonly Field[] = Object.entries({
  key: TEXT,
  value: JSON_TYPE,
  type: TEXT,
  atom: JSON_TYPE,
  id: UBIGINT,
  parent: UBIGINT,
  fullkey: TEXT,
  path: TEXT,
}).map(([name, type]) => ({ name, type }));

/** `deep` gives the value at the path and all inside it. Otherwise a container gives just its children. */
export function treeRows(document: JsonValue, path: string, deep: boolean): Value[][] {
  const steps = parsePath(path);
  if (!path.startsWith('$') || hasWildcard(steps))
    throw new SqlError(
      `json_each and json_tree take a JSON path that starts with $ and has no wildcard, not '${path}'`,
    );
  const [start] = followPath(document, steps);
  if (start === undefined) return [];

  const rows: Value[][] = [];
  const add = (
    key: string | null,
    value: JsonValue,
    id: number,
    parent: number | null,
    at: string,
    within: string,
  ) => {
    const text = jsonText(value);
    rows.push([
      key,
      text,
      kindOf(value),
      value === null || isContainer(value) ? null : text,
      id,
      parent,
      at,
      within,
    ]);
  };
  const addChildren = (container: JsonValue, id: number, within: string): void => {
    const keys = container instanceof JsonObject ? container.members.map(([key]) => key) : undefined;
    let next = id + 1;
    childrenOf(container).forEach((child, index) => {
      const own = keys ? next + 1 : next;
      const at = keys ? `${within}.${keys[index]}` : `${within}[${index}]`;
      add(keys?.[index] ?? String(index), child, own, deep ? id : null, at, within);
      if (deep) addChildren(child, own, at);
      next = own + size(child);
    });
  };
  const id = idOf(document, steps);
  if (deep || !isContainer(start)) add(null, start, id, null, path, path);
  addChildren(start, id, path);
  return rows;
}

/** An id counts the values and keys that come before, in the whole document. */
function size(value: JsonValue): number {
  const keyCount = value instanceof JsonObject ? value.members.length : 0;
  return childrenOf(value).reduce<number>((sum, child) => sum + size(child), 1 + keyCount);
}

function idOf(document: JsonValue, steps: ReturnType<typeof parsePath>): number {
  let [value, id] = [document, 0];
  for (const step of steps) {
    const children = childrenOf(value);
    const index =
      step.kind === 'index'
        ? (step.index + children.length) % children.length
        : (value as JsonObject).members.findIndex(([key]) => step.kind === 'key' && key === step.key);
    const keyCount = step.kind === 'index' ? 0 : index + 1;
    id += size(children.slice(0, index)) + keyCount;
    value = children[index]!;
  }
  return id;
}
