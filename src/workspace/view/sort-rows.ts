import type { Table } from '../../values/table.ts';
import { eachIndex, type Work } from '../in-slices.ts';
import { compareKeys, type SortKey, sortKey } from './sort-key.ts';

export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

const STEPS_PER_PAUSE = 4096;

/** A stable merge sort. The built-in sort cannot pause, and would freeze the page for seconds. */
function* mergeSort(items: Uint32Array, compare: (left: number, right: number) => number): Work<Uint32Array> {
  let from = items;
  let to: Uint32Array = new Uint32Array(items.length);
  for (let width = 1; width < items.length; width *= 2) {
    for (let start = 0; start < items.length; start += 2 * width) {
      const middle = Math.min(start + width, items.length);
      const end = Math.min(middle + width, items.length);
      let left = start;
      let right = middle;
      for (let at = start; at < end; at++) {
        const takeLeft = right === end || (left < middle && compare(from[left]!, from[right]!) <= 0);
        to[at] = from[takeLeft ? left++ : right++]!;
        if (at % STEPS_PER_PAUSE === STEPS_PER_PAUSE - 1) yield;
      }
    }
    [from, to] = [to, from];
  }
  return from;
}

/** Puts row numbers in order. Ties keep their order, and NULLs come last in both directions. */
export function* sortRows(table: Table, rows: Uint32Array, { column, descending }: Sort): Work<Uint32Array> {
  const { type } = table.columns[column]!;
  const keys: SortKey[] = [];
  yield* eachIndex(rows.length, (index) => keys.push(sortKey(table.value(rows[index]!, column), type)));
  const order = yield* mergeSort(
    rows.map((_, index) => index),
    (left, right) => {
      const order = compareKeys(keys[left]!, keys[right]!);
      return descending && keys[left] !== null && keys[right] !== null ? -order : order;
    },
  );
  return order.map((index) => rows[index]!);
}
