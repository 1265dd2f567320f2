import type { SqlType } from '../sql/types.ts';
import type { Value } from './value.ts';

export interface TableColumn {
  readonly name: string;
  readonly type: SqlType;
  /** The type in the dialect's words. */
  readonly typeName: string;
}

/** Rows to read in any order: a query's result, or an imported file. */
export interface Table {
  readonly columns: readonly TableColumn[];
  readonly rowCount: number;
  value(row: number, column: number): Value;
}

export function tableOfColumns(columns: readonly TableColumn[], values: readonly ArrayLike<Value>[]): Table {
  return { columns, rowCount: values[0]?.length ?? 0, value: (row, column) => values[column]![row]! };
}

export function tableOfRows(columns: readonly TableColumn[], rows: readonly (readonly Value[])[]): Table {
  return { columns, rowCount: rows.length, value: (row, column) => rows[row]![column]! };
}

export function* tableRows(table: Table): Generator<Value[]> {
  for (let row = 0; row < table.rowCount; row++)
    yield table.columns.map((_, column) => table.value(row, column));
}
