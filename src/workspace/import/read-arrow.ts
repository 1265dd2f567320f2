import { type Field, RecordBatchReader } from 'apache-arrow';
import { messageOf } from '../../host/host.ts';
import type { SqlType } from '../../sql/types.ts';
import { arrowSqlType, arrowValues } from '../../values/arrow.ts';
import type { Table } from '../../values/table.ts';
import type { Value } from '../../values/value.ts';
import { checkShape } from './limits.ts';
import { columnNames, ImportProblem, inColumn, type Reading, tableOf } from './reading.ts';

/** Reads both the file and the stream format. */
export function readArrow(bytes: Uint8Array, reading: Reading): Table {
  try {
    return readBatches(bytes, reading);
  } catch (error) {
    if (/compression not implemented/i.test(messageOf(error))) {
      throw new ImportProblem(
        "Compressed Arrow cannot be read. Save it with compression='uncompressed', or as Parquet.",
      );
    }
    throw error;
  }
}

function readBatches(bytes: Uint8Array, reading: Reading): Table {
  const reader = RecordBatchReader.from(bytes).open();
  const fields: readonly Field[] = reader.schema?.fields ?? [];
  if (fields.length === 0) throw new Error('it has no columns');
  const columns = fields.map(({ name, type }): { type: SqlType; values: Value[] } => ({
    type: inColumn(name, () => arrowSqlType(type)),
    values: [],
  }));
  let rows = 0;
  for (const batch of reader) {
    rows += batch.numRows;
    checkShape(rows, fields.length);
    if (batch.numRows === 0) continue;
    columns.forEach(({ type, values }, index) => {
      reading.progress(0);
      const chunk = inColumn(fields[index]!.name, () => arrowValues(batch.data.children[index]!, type));
      for (const value of chunk) values.push(value);
    });
  }
  return tableOf(columnNames(fields.map(({ name }) => name)), columns);
}
