import type { FileContent } from '../host/memory-files.ts';
import { randomId } from '../host/random-id.ts';
import { bytesOf, contentOf, fileKind } from './file-kind.ts';
import { optionsPathOf } from './import/formats.ts';
import { checkFileSize, checkWorkspaceSize, totalSize } from './limits.ts';
import {
  allFolders,
  freePath,
  isWithin,
  normalizeContent,
  normalizePath,
  obstacleTo,
  parentOf,
} from './paths.ts';
import { type Workspace, type WorkspaceContent, WorkspaceError } from './workspace.ts';

/** Files and folders that arrive together or were removed together. */
export type Entries = Pick<Workspace, 'files' | 'folders'>;

export function newWorkspace(name: string, content: WorkspaceContent): Workspace {
  const normal = normalizeContent(content);
  return { ...normal, id: randomId(), name, tabs: normal.open === undefined ? [] : [normal.open] };
}

/** Writes a file, over any of that path. */
export function withFile(workspace: Workspace, wanted: string, content: FileContent): Workspace {
  const files = new Map(workspace.files);
  const exists = files.has(wanted);
  const path = exists ? wanted : normalizePath(wanted);
  if (!files.has(path)) checkFree(workspace, path);
  files.set(path, typeof content === 'string' ? content : contentOf(path, content));
  // What is typed is never refused.
  if (!exists || typeof content !== 'string') {
    checkFileSize(path, content.length);
    checkWorkspaceSize(files.size, totalSize(files));
  }
  return { ...workspace, files, folders: exists ? workspace.folders : allFolders([path], workspace.folders) };
}

export function withFolder(workspace: Workspace, path: string): Workspace {
  checkFree(workspace, path);
  return { ...workspace, folders: allFolders([], [...workspace.folders, path]) };
}

/** Adds entries without overwriting any. Also gives the path that each file got. */
export function withEntries(workspace: Workspace, entries: Entries): [Workspace, Map<string, string>] {
  const files = new Map(workspace.files);
  const placed = new Map<string, string>();
  let { folders } = workspace;
  // Those that can keep their names go first, so that no numbered name takes one of theirs.
  const isBlocked = (path: string): number => Number(obstacleTo(path, workspace) !== undefined);
  for (const [wanted, content] of [...entries.files].sort(([a], [b]) => isBlocked(a) - isBlocked(b))) {
    const path = freePath(wanted, { files, folders });
    files.set(path, content);
    placed.set(wanted, path);
    if (path.includes('/') && !folders.includes(parentOf(path))) folders = allFolders([path], folders);
  }
  const added = entries.folders.filter((folder) => obstacleTo(folder, { files, folders }) === undefined);
  return [{ ...workspace, files, folders: allFolders([], [...folders, ...added]) }, placed];
}

/** Renames or moves a file, or a folder with all that it holds. Tabs follow, and so do a data file's options. */
export function withMove(workspace: Workspace, from: string, to: string): Workspace {
  if (from === to) return workspace;
  const isFile = workspace.files.has(from);
  if (!isFile && isWithin(to, from)) throw new WorkspaceError('A folder cannot be moved into itself.');
  checkFree(workspace, to);
  const options =
    fileKind(from) === 'data' && workspace.files.has(optionsPathOf(from)) && optionsPathOf(from);
  if (options) checkFree(workspace, optionsPathOf(to));
  const follow = (path: string): string =>
    isWithin(path, from) || path === options ? normalizePath(to + path.slice(from.length)) : path;
  const files = new Map([...workspace.files].map(([path, content]) => [follow(path), content]));
  if (isFile && fileKind(from) !== 'text' && fileKind(to) === 'text')
    files.set(to, contentOf(to, bytesOf(files.get(to)!)));
  return {
    ...workspace,
    files,
    folders: allFolders(files.keys(), workspace.folders.map(follow)),
    tabs: workspace.tabs.map(follow),
    open: workspace.open && follow(workspace.open),
  };
}

/** Removes files, and folders with all that they hold. Also gives what was removed. */
export function withoutPaths(workspace: Workspace, roots: readonly string[]): [Workspace, Entries] {
  const goes = (path: string): boolean => roots.some((root) => isWithin(path, root));
  const part = (going: boolean): Entries => ({
    files: new Map([...workspace.files].filter(([path]) => goes(path) === going)),
    folders: workspace.folders.filter((path) => goes(path) === going),
  });
  return [{ ...workspace, ...part(false), ...withoutTabs(workspace, goes) }, part(true)];
}

type View = Pick<Workspace, 'open' | 'tabs'>;

/** When the tab on show closes, the nearest before it takes its place. */
export function withoutTabs({ open, tabs }: View, closes: (path: string) => boolean): View {
  const rest = tabs.filter((tab) => !closes(tab));
  if (open === undefined || !closes(open)) return { open, tabs: rest };
  return { open: tabs.slice(0, tabs.indexOf(open)).findLast((tab) => !closes(tab)) ?? rest[0], tabs: rest };
}

export function checkFree(workspace: Workspace, path: string): void {
  const obstacle = obstacleTo(path, workspace);
  if (obstacle === undefined) return;
  const kind = workspace.files.has(obstacle) ? 'file' : 'folder';
  throw new WorkspaceError(`There is already a ${kind} named ${obstacle}.`);
}
