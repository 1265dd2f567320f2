import { extensionOf } from '../../host/files.ts';

export type Format = 'csv' | 'tsv' | 'json' | 'jsonl' | 'parquet' | 'arrow' | 'xlsx';

const FORMAT_BY_EXTENSION = new Map<string, Format>([
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['json', 'json'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['parquet', 'parquet'],
  ['arrow', 'arrow'],
  ['arrows', 'arrow'],
  ['feather', 'arrow'],
  ['ipc', 'arrow'],
  ['xlsx', 'xlsx'],
]);

export function isGzipped(path: string): boolean {
  return extensionOf(path) === 'gz';
}

export function formatOf(path: string): Format | undefined {
  return FORMAT_BY_EXTENSION.get(extensionOf(isGzipped(path) ? path.slice(0, -'.gz'.length) : path));
}

export function isTextData(path: string): boolean {
  return !isGzipped(path) && ['csv', 'tsv', 'json', 'jsonl'].includes(formatOf(path) ?? '');
}

/** The file beside a data file that says how to read it. */
export function optionsPathOf(path: string): string {
  return `${path}.options`;
}
