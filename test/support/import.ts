import { toCell } from '../../src/values/format.ts';
import { tableRows } from '../../src/values/table.ts';
import { readDataFile } from '../../src/workspace/import/read-data-file.ts';

/** Reads a data file without the engine. Columns come as `name TYPE`, and rows as the cells of `--format json`. */
export async function readData(path, content, options = {}) {
  const findings = { decided: {}, notes: [] };
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
  const table = await readDataFile(path, bytes, { options, findings, progress() {} });
  return {
    columns: table.columns.map(({ name, typeName }) => `${name} ${typeName}`),
    rows: Array.from(tableRows(table), (row) =>
      row.map((value, at) => toCell(value, table.columns[at].type)),
    ),
    ...findings,
  };
}

/** The problem with a file that must have one. */
export function problemOf(path, content, options = {}) {
  return readData(path, content, options).then(
    (table) => Promise.reject(new Error(`This should have been refused: ${JSON.stringify(table)}`)),
    (problem) => problem,
  );
}
