import { messageOf } from '../../host/host.ts';
import type { Table } from '../../values/table.ts';
import { type Format, formatOf, isGzipped } from './formats.ts';
import { checkSize } from './limits.ts';
import { ImportProblem, type Reader, type Reading } from './reading.ts';

const READERS: Readonly<Record<Format, () => Promise<Reader>>> = {
  csv: async () => (await import('./delimited/read-delimited.ts')).delimitedReader(','),
  tsv: async () => (await import('./delimited/read-delimited.ts')).delimitedReader('\t'),
  json: async () => (await import('./json/read-json.ts')).readJson,
  jsonl: async () => (await import('./json/read-json.ts')).readJson,
  parquet: async () => (await import('./parquet/read-parquet.ts')).readParquet,
  arrow: async () => (await import('./arrow/read-arrow.ts')).readArrow,
  xlsx: async () => (await import('./xlsx/read-xlsx.ts')).readXlsx,
};

/** Reads a file in the format that its name gives. Whatever goes wrong with the file is an `ImportProblem`. */
export async function readDataFile(path: string, bytes: Uint8Array, reading: Reading): Promise<Table> {
  const format = formatOf(path)!;
  if (bytes.length === 0) throw new ImportProblem('It is empty.');
  checkSize(bytes.length, 'is');
  const read = await READERS[format]();
  reading.progress(0);
  try {
    return await read(
      isGzipped(path) ? await (await import('./gzip.ts')).gunzip(bytes, reading) : bytes,
      reading,
    );
  } catch (error) {
    if (error instanceof ImportProblem) throw error;
    const kind = isGzipped(path) ? `gzipped ${format}` : format;
    throw new ImportProblem(`It is damaged, or is not ${kind} data (${messageOf(error)}).`);
  }
}
