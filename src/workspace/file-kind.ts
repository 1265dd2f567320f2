import { decodeText, extensionOf } from '../host/files.ts';
import type { FileContent } from '../host/memory-files.ts';

/** Text is edited. Data is read as a table, and like anything else is kept as its exact bytes. */
export type FileKind = 'text' | 'data' | 'binary';

const DATA_EXTENSIONS = new Set('csv tsv json jsonl ndjson parquet arrow arrows feather ipc xlsx'.split(' '));

const TEXT_EXTENSIONS = new Set(
  `sql sqlx ddl slt py pyi js mjs cjs ts wat md markdown txt rst log
   toml yaml yml ini cfg env lock gitignore xml html css sh c h cpp rs go java`.split(/\s+/),
);

export function fileKind(path: string): FileKind {
  const extension = extensionOf(path);
  if (DATA_EXTENSIONS.has(extension)) return 'data';
  return extension === '' || TEXT_EXTENSIONS.has(extension) ? 'text' : 'binary';
}

/** What a workspace holds for a file's bytes. Text that is not UTF-8 stays bytes, since a guess could mangle it. */
export function contentOf(path: string, bytes: Uint8Array): FileContent {
  // UTF-16 without a byte-order mark is often valid UTF-8, but is full of zeros.
  if (fileKind(path) !== 'text' || bytes.includes(0)) return bytes;
  try {
    return decodeText(bytes);
  } catch {
    return bytes;
  }
}

export function bytesOf(content: FileContent): Uint8Array {
  return typeof content === 'string' ? new TextEncoder().encode(content) : content;
}

export function sameContent(a: FileContent, b: FileContent): boolean {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string') return false;
  const [left, right] = [bytesOf(a), bytesOf(b)];
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}

export function isScript(path: string): boolean {
  return extensionOf(path) === 'sql';
}
