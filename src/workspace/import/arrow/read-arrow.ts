// Flechette, since the apache-arrow that DuckDB-WASM pins reads neither the compression of pandas nor the strings of Polars.
import { CompressionType, setCompressionCodec, tableFromIPC } from '@uwdata/flechette';
import { decompressZstd } from 'hyparquet-compressors';
import { decompress as decompressLz4 } from 'lz4js';
import type { Table } from '../../../values/table.ts';
import { inColumn } from '../field-reader.ts';
import { checkShape, checkSize } from '../limits.ts';
import { columnNames, PROGRESS_STEP, type Reading, tableOf } from '../reading.ts';
import { arrowReader, EXACT_VALUES } from './arrow-types.ts';

const DECOMPRESSORS = [
  [CompressionType.LZ4_FRAME, (bytes: Uint8Array, size: number) => decompressLz4(bytes, size)],
  [CompressionType.ZSTD, (bytes: Uint8Array, size: number) => decompressZstd(bytes, new Uint8Array(size))],
] as const;

/** Reads both the file and the stream format. */
export function readArrow(bytes: Uint8Array, reading: Reading): Table {
  let unpacked = 0;
  for (const [compression, decompress] of DECOMPRESSORS) {
    const decode = (packed: Uint8Array, size: number): Uint8Array => {
      unpacked += size;
      checkSize(unpacked, 'unpacks to');
      reading.progress(0);
      // A copy, since typed arrays must start at a multiple of their width.
      return new Uint8Array(decompress(packed, size));
    };
    setCompressionCodec(compression, { decode, encode: (plain) => plain });
  }

  const table = tableFromIPC(bytes, EXACT_VALUES);
  const { fields } = table.schema;
  if (fields.length === 0) throw new Error('it has no columns');
  checkShape(table.numRows, fields.length);
  const columns = fields.map((field, index) =>
    inColumn(field.name, () => {
      const { type, convert } = arrowReader(field.type);
      const values = Array.from(table.getChildAt(index), (value, row) => {
        if (row % PROGRESS_STEP === 0) reading.progress(index / fields.length);
        return convert(value);
      });
      return { type, values };
    }),
  );
  return tableOf(columnNames(fields.map(({ name }) => name)), columns);
}
