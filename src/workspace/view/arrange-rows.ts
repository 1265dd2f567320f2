import type { Table } from '../../values/table.ts';
import { eachIndex, type Work } from '../in-slices.ts';
import { type ColumnFilter, filterTest } from './column-filter.ts';
import { type Sort, sortRows } from './sort-rows.ts';

/** Which of a table's rows to show, and in what order. */
export interface Arrangement {
  /** Text that some column must contain. */
  readonly search: string;
  readonly filters: readonly ColumnFilter[];
  readonly sort: Sort | undefined;
}

export const AS_GIVEN: Arrangement = { search: '', filters: [], sort: undefined };

function* filterRows(table: Table, { search, filters }: Arrangement): Work<Uint32Array> {
  const rowTest = (filter: ColumnFilter): ((row: number) => boolean) => {
    const test = filterTest(filter, table.columns[filter.column]!.type);
    return (row) => test(table.value(row, filter.column));
  };
  const all = filters.map(rowTest);
  const any = table.columns.map((_, column) => rowTest({ column, operator: 'contains', operand: search }));
  const rows = new Uint32Array(table.rowCount);
  let count = 0;
  yield* eachIndex(table.rowCount, (row) => {
    if (all.every((test) => test(row)) && (search === '' || any.some((test) => test(row))))
      rows[count++] = row;
  });
  return rows.slice(0, count);
}

export function* arrangeRows(table: Table, arrangement: Arrangement): Work<Table> {
  const { search, filters, sort } = arrangement;
  if (search === '' && filters.length === 0 && !sort) return table;
  const kept = yield* filterRows(table, arrangement);
  const rows = sort ? yield* sortRows(table, kept, sort) : kept;
  return {
    columns: table.columns,
    rowCount: rows.length,
    value: (row, column) => table.value(rows[row]!, column),
  };
}
