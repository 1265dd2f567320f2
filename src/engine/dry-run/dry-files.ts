// The workspace as a dry run sees it: read once, never written, and with tables that have no rows.
import type { Files } from '../../host/files.ts';
import { tableOfRows } from '../../values/table.ts';
import type { Importer } from '../workspace-tables.ts';

/** Marks the failure to read a file, which says nothing of how a run would fare. */
export const UNREAD = 'the dry run did not read it';

export function dryFiles(files: Files): Files {
  const known = new Map<string, { version: string | undefined; bytes: Uint8Array }>();
  return {
    version: (path) => files.version(path),
    glob: (pattern) => files.glob(pattern),
    write: () => Promise.reject(new Error('a dry run writes no files')),
    async read(path) {
      const version = await files.version(path);
      if (!known.has(path) || known.get(path)?.version !== version) {
        const bytes = await files.read(path).catch(() => Promise.reject(new Error(UNREAD)));
        known.set(path, { version, bytes });
      }
      return known.get(path)!.bytes;
    },
  };
}

export function dryImporter(importer: Importer): Importer {
  type Imported = ReturnType<Importer['read']>;
  const known = new WeakMap<Uint8Array, { optionBytes: Uint8Array | undefined; imported: Imported }>();
  return {
    ...importer,
    read(request) {
      const { bytes, optionBytes } = request;
      const earlier = known.get(bytes);
      if (earlier && earlier.optionBytes === optionBytes) return earlier.imported;
      const imported = importer
        .read(request)
        .then(({ table }) => ({ table: tableOfRows(table.columns, []), notices: [] }));
      known.set(bytes, { optionBytes, imported });
      return imported;
    },
  };
}
