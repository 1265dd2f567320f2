import { parseTypeName } from '../../src/sql/duckdb-types.ts';
import { tableOfColumns } from '../../src/values/table.ts';

/** A table of columns, each given as `[name, DuckDB type, values]`. */
export function typedTable(...columns) {
  return tableOfColumns(
    columns.map(([name, typeName]) => ({ name, typeName, type: parseTypeName(typeName) })),
    columns.map(([, , values]) => values),
  );
}
