import { z } from 'zod';
import { decodeText } from '../../host/files.ts';
import type { FileContent } from '../../host/memory-files.ts';
import { bytesOf, contentOf } from '../file-kind.ts';
import { checkFileSize, checkWorkspaceSize } from '../limits.ts';
import { isClutter, normalizeContent, normalizePath } from '../paths.ts';
import { firstScript } from '../scripts.ts';
import { FORMAT, parseStored, UnreadableError } from '../storage/stored-format.ts';
import { type Workspace, type WorkspaceContent, WorkspaceError } from '../workspace.ts';
import { listZip, writeZip, type ZipEntry } from './zip.ts';

/** An exported zip has the manifest beside a folder of the files, so that no name of the user's can clash with it. */
const MANIFEST = 'udfiddle.json';
const FILES = 'files/';

const Manifest = z.object({ name: z.string(), dialect: z.string(), open: z.optional(z.string()) });

export interface Archive {
  /** From its manifest, or its single top folder. */
  readonly name: string | undefined;
  readonly content: WorkspaceContent;
}

interface Entry extends ZipEntry {
  readonly path: string;
  readonly isFolder: boolean;
}

export function writeArchive({ name, dialect, open, files, folders }: Workspace): Promise<Blob> {
  return writeZip([
    [MANIFEST, bytesOf(`${JSON.stringify({ format: FORMAT, name, dialect, open }, null, 2)}\n`)],
    [FILES, new Uint8Array()],
    ...folders.map((path) => [`${FILES}${path}/`, new Uint8Array()] as const),
    ...[...files].map(([path, content]) => [FILES + path, bytesOf(content)] as const),
  ]);
}

/** Reads an exported workspace, or any zip of files. Throws a `WorkspaceError` that says why it cannot. */
export async function readArchive(zip: Uint8Array, defaultDialect: string): Promise<Archive> {
  let entries = listZip(zip)
    .filter(({ name }) => !/^\.?[/\\]$/.test(name))
    .map(
      (entry): Entry => ({ ...entry, path: normalizePath(entry.name), isFolder: /[/\\]$/.test(entry.name) }),
    )
    .filter(({ path }) => !isClutter(path));
  if (entries.length === 0) throw new WorkspaceError('It holds no files.');

  const top = `${entries[0]!.path.split('/')[0]}/`;
  const hasTop = entries.every((entry) => isUnder(entry, top));
  if (hasTop) entries = inside(entries, top);

  const hasFilesFolder = entries.some((entry) => isUnder(entry, FILES));
  const manifestEntry = entries.find(({ path }) => hasFilesFolder && path === MANIFEST);
  if (manifestEntry) entries = inside(entries.toSpliced(entries.indexOf(manifestEntry), 1), FILES);

  const fileEntries = entries.filter(({ isFolder }) => !isFolder);
  for (const { path, size } of fileEntries) checkFileSize(path, size);
  checkWorkspaceSize(
    fileEntries.length,
    fileEntries.reduce((total, { size }) => total + size, 0),
  );

  const manifest = manifestEntry && (await readManifest(manifestEntry));
  const files = new Map<string, FileContent>();
  for (const { path, read } of fileEntries) {
    if (files.has(path)) throw new WorkspaceError(`There are two files named ${path}.`);
    files.set(path, contentOf(path, await read()));
  }
  return {
    name: manifest?.name ?? (hasTop ? top.slice(0, -1) : undefined),
    content: normalizeContent({
      dialect: manifest?.dialect ?? defaultDialect,
      files,
      folders: entries.filter(({ isFolder }) => isFolder).map(({ path }) => path),
      open: manifest ? manifest.open : firstScript([...files.keys()]),
    }),
  };
}

function isUnder({ path, isFolder }: Entry, prefix: string): boolean {
  return (isFolder ? `${path}/` : path).startsWith(prefix);
}

/** Makes a folder the top. What lies outside it keeps its path. */
function inside(entries: readonly Entry[], prefix: string): Entry[] {
  return entries
    .map((entry) => (isUnder(entry, prefix) ? { ...entry, path: entry.path.slice(prefix.length) } : entry))
    .filter(({ path }) => path !== '');
}

async function readManifest({ path, size, read }: Entry): Promise<z.output<typeof Manifest>> {
  checkFileSize(path, size);
  const bytes = await read();
  try {
    return parseStored(Manifest, JSON.parse(decodeText(bytes)));
  } catch (error) {
    if (error instanceof UnreadableError && error.reason === 'newer') throw error;
    throw new WorkspaceError(`Its ${MANIFEST} is damaged.`);
  }
}
