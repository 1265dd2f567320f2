import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { Table } from '../../../values/table.ts';
import type { Value } from '../../../values/value.ts';
import { inColumn } from '../field-reader.ts';
import { checkShape, checkSize, checkValueCount } from '../limits.ts';
import { columnNames, PROGRESS_STEP, type Reading, tableOf } from '../reading.ts';
import { fieldReader } from './parquet-types.ts';

export async function readParquet(bytes: Uint8Array, reading: Reading): Promise<Table> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file, { geoparquet: false });
  const fields = parquetSchema(metadata).children;
  const rowCount = Number(metadata.num_rows);
  const chunks = metadata.row_groups.flatMap(({ columns }) =>
    columns.flatMap(({ meta_data }) => meta_data ?? []),
  );
  checkShape(rowCount, fields.length);
  checkValueCount(chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0));
  checkSize(
    chunks.reduce((sum, chunk) => sum + Number(chunk.total_uncompressed_size), 0),
    'unpacks to',
  );
  if (fields.length === 0) throw new Error('it has no columns');

  const readers = fields.map((field) => inColumn(field.element.name, () => fieldReader(field)));
  const stored = withoutAnnotations(metadata);
  const columns = [];
  let textBytes = 0;
  for (const [index, { type, convert }] of readers.entries()) {
    const { name } = fields[index]!.element;
    const progress = (): void => reading.progress(index / fields.length);
    const raw = new Array<unknown>(rowCount);
    await parquetRead({
      file,
      metadata: stored,
      compressors,
      utf8: false,
      // INT96 is converted even without an annotation.
      parsers: { timestampFromNanoseconds: (nanos) => nanos },
      columns: [name],
      onPage: progress,
      onChunk({ columnData, rowStart }) {
        for (let at = 0; at < columnData.length; at++) raw[rowStart + at] = columnData[at] ?? null;
      },
      // With this, the library waits until nested columns are assembled.
      onComplete() {},
    });
    const values = inColumn(name, () =>
      Array.from(raw, (value, row): Value => {
        if (row % PROGRESS_STEP === 0) progress();
        if (value === undefined) throw new Error(`column ${name} lacks row ${row + 1}`);
        // A dictionary can repeat a long text far beyond the size that the file declares.
        if (value instanceof Uint8Array) textBytes += value.length;
        checkSize(textBytes, 'unpacks to');
        return convert(value);
      }),
    );
    columns.push({ type, values });
  }
  return tableOf(columnNames(fields.map(({ element }) => element.name)), columns);
}

/** The library's own conversions round decimals and turn a map's keys into text, so it is asked for values as stored. */
function withoutAnnotations(metadata: FileMetaData): FileMetaData {
  return {
    ...metadata,
    schema: metadata.schema.map(({ converted_type, logical_type, ...element }) => element),
  };
}
