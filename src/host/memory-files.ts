import picomatch from 'picomatch/posix';
import type { Files } from './files.ts';
import { randomId } from './random-id.ts';

export type FileContent = string | Uint8Array;

/** Files held in memory. `read` asks for the current ones on every use, so they may change between runs. */
export function memoryFiles(
  read: () => ReadonlyMap<string, FileContent>,
  write: (path: string, bytes: Uint8Array) => void | Promise<void>,
): Files {
  const seen = new Map<string, { content: FileContent; version: string }>();
  return {
    async version(path) {
      const content = read().get(path);
      if (content === undefined) {
        seen.delete(path);
        return undefined;
      }
      if (seen.get(path)?.content !== content) seen.set(path, { content, version: randomId() });
      return seen.get(path)?.version;
    },
    async read(path) {
      const content = read().get(path);
      if (content === undefined) throw new Error(`There is no file ${path}`);
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    async glob(pattern) {
      const matches = picomatch(pattern);
      return [...read().keys()].filter((path) => matches(path)).sort();
    },
    async write(path, bytes) {
      await write(path, bytes);
    },
  };
}
