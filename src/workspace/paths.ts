import type { FileContent } from '../host/memory-files.ts';
import { checkWorkspaceSize, MAX_FILES, totalSize } from './limits.ts';
import { type WorkspaceContent, WorkspaceError } from './workspace.ts';

const MAX_NAME_LENGTH = 255;
const MAX_PATH_LENGTH = 1000;
const MAX_DEPTH = 32;

/** Besides control characters: halves of a character, and marks that make a name read as another. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** The one spelling of a path: relative, composed, with `/` between names. Throws a `WorkspaceError` if it is unsafe. */
export function normalizePath(raw: string): string {
  const refuse = (reason: string): never => {
    const shown = raw.slice(0, 80).replace(UNPRINTABLE, '\ufffd');
    throw new WorkspaceError(`“${shown}${raw.length > 80 ? '…' : ''}” ${reason}.`);
  };
  if (raw.length > MAX_PATH_LENGTH) refuse(`is longer than ${MAX_PATH_LENGTH} characters`);
  if (raw.search(UNPRINTABLE) >= 0) refuse('contains a control character');
  const names = raw
    .normalize('NFC')
    .split(/[/\\]/)
    .map((name) => name.trim())
    .filter((name) => name !== '' && name !== '.');
  if (names.length === 0) throw new WorkspaceError('A name is needed.');
  if (/^[/\\]/.test(raw) || /^[a-z]:$/i.test(names[0]!) || names.includes('..'))
    refuse('points outside the workspace');
  if (names.some((name) => name.length > MAX_NAME_LENGTH))
    refuse(`has a name longer than ${MAX_NAME_LENGTH} characters`);
  if (names.length > MAX_DEPTH) refuse(`is more than ${MAX_DEPTH} levels deep`);
  return names.join('/');
}

/** Content from outside, with every path normalised and every folder listed. Throws a `WorkspaceError` if paths clash or it is too large. */
export function normalizeContent(content: WorkspaceContent): Required<WorkspaceContent> {
  checkWorkspaceSize(content.files.size, totalSize(content.files));
  const files = new Map<string, FileContent>();
  let open: string | undefined;
  for (const [raw, file] of content.files) {
    const path = normalizePath(raw);
    if (files.has(path)) throw new WorkspaceError(`There are two files named ${path}.`);
    files.set(path, file);
    if (raw === content.open) open = path;
  }
  const folders = allFolders(files.keys(), content.folders?.map(normalizePath));
  if (folders.length > MAX_FILES) throw new WorkspaceError(`A workspace holds at most ${MAX_FILES} folders.`);
  const clash = folders.find((folder) => files.has(folder));
  if (clash !== undefined) throw new WorkspaceError(`${clash} is both a file and a folder.`);
  return { dialect: content.dialect, files, folders, open };
}

/** The folder that holds a path, which at the top is the empty text. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** The folders above a path, outermost first. */
export function ancestorsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Whether a path is `root` itself or lies under it. */
export function isWithin(path: string, root: string): boolean {
  return path === root || path.startsWith(`${root}/`);
}

/** The given folders, and all that lie above them or above a file, sorted. */
export function allFolders(files: Iterable<string>, folders: readonly string[] = []): string[] {
  return [...new Set([...folders, ...[...files, ...folders].flatMap(ancestorsOf)])].sort();
}

export interface Tree {
  readonly files: ReadonlyMap<string, unknown>;
  readonly folders: readonly string[];
}

/** What stops a new file or folder from having a path: something already there, or a file where it needs a folder. */
export function obstacleTo(path: string, { files, folders }: Tree): string | undefined {
  if (files.has(path) || folders.includes(path)) return path;
  return ancestorsOf(path).find((ancestor) => files.has(ancestor));
}

/** `wanted` if it is free. Otherwise the name in the way is marked, before its extension: `a.csv` becomes `a-2.csv`. */
export function freePath(
  wanted: string,
  tree: Tree,
  mark: (attempt: number) => string = (attempt) => `-${attempt + 1}`,
): string {
  const obstacle = obstacleTo(wanted, tree);
  if (obstacle === undefined) return wanted;
  const folder = parentOf(obstacle);
  const [, stem, extension = ''] = /([^/]+?)(\.[^./]{1,20})?$/.exec(obstacle)!;
  for (let attempt = 1; ; attempt++) {
    const ending = mark(attempt) + extension;
    const name = stem!.slice(0, MAX_NAME_LENGTH - ending.length).toWellFormed() + ending;
    const path = joinPath(folder, name) + wanted.slice(obstacle.length);
    if (obstacleTo(path, tree) === undefined) return path;
  }
}

const CLUTTER = /(?:^|\/)(?:__MACOSX|\.DS_Store|Thumbs\.db|\.git|__pycache__)(?:\/|$)/;

/** What systems and tools leave in folders. It is skipped in zips and dropped folders. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}
