import type { Table } from '../../values/table.ts';
import { inSlices, type Work } from '../in-slices.ts';
import { csvLines } from './csv.ts';
import { jsonLines } from './json.ts';
import { markdownLines } from './markdown.ts';

export interface ExportFormat {
  readonly label: string;
  readonly extension: string;
  write(table: Table): Promise<Blob>;
}

const CHUNK_CHARACTERS = 50_000;
/** Without it, Excel reads the file in the system's legacy encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** In chunks, since a large export is longer than a string can be. */
function* textBlob(lines: Iterable<string>, lineEnd: string, start = ''): Work<Blob> {
  const encoder = new TextEncoder();
  const chunks: BlobPart[] = [];
  let chunk = start;
  for (const line of lines) {
    chunk += line + lineEnd;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    chunks.push(encoder.encode(chunk));
    chunk = '';
    yield;
  }
  return new Blob([...chunks, chunk]);
}

export const EXPORT_FORMATS: readonly ExportFormat[] = [
  {
    label: 'CSV',
    extension: 'csv',
    write: (table) => inSlices(textBlob(csvLines(table), '\r\n', BYTE_ORDER_MARK)),
  },
  { label: 'JSON', extension: 'json', write: (table) => inSlices(textBlob(jsonLines(table), '\n')) },
  {
    label: 'Parquet',
    extension: 'parquet',
    async write(table) {
      const { parquetBytes } = await import('./parquet.ts');
      return new Blob([await inSlices(parquetBytes(table))]);
    },
  },
  { label: 'Markdown', extension: 'md', write: (table) => inSlices(textBlob(markdownLines(table), '\n')) },
];
