import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import type { ByteCache } from '../host/host.ts';

/** A folder in the user's cache folder, or in the one that `UDFIDDLE_CACHE_DIR` names. */
export function folderCache(name: string): ByteCache {
  const pathOf = (key: string): string =>
    path.join(process.env.UDFIDDLE_CACHE_DIR || envPaths('udfiddle', { suffix: '' }).cache, name, key);
  return {
    get: (key) =>
      readFile(pathOf(key)).then(
        (bytes) => new Uint8Array(bytes),
        () => undefined,
      ),
    async put(key, bytes) {
      // Another process may be reading, so the entry appears whole or not at all.
      const unfinished = pathOf(`${randomUUID()}.part`);
      await mkdir(path.dirname(unfinished), { recursive: true });
      await writeFile(unfinished, bytes);
      await rename(unfinished, pathOf(key));
    },
  };
}
