import type { FileContent } from '../../host/memory-files.ts';
import { withoutTabs } from '../edits.ts';
import { sameContent } from '../file-kind.ts';
import { allFolders, freePath, obstacleTo } from '../paths.ts';
import type { Manifest, Snapshot } from './snapshot.ts';

export interface Merge {
  readonly merged: Snapshot;
  /** Where our versions went, by the paths at which they conflicted. */
  readonly copies: ReadonlyMap<string, string>;
}

const conflictMark = (attempt: number): string => ` (conflict copy${attempt > 1 ? ` ${attempt}` : ''})`;

/**
 * Applies our changes since `base` to their version. No content is lost: an edit outlasts a deletion, and where both
 * sides edited a file, ours becomes a copy. Our tabs follow it, so that each side goes on typing in its own text.
 */
export function merge(base: Manifest, ours: Snapshot, theirs: Snapshot): Merge {
  const contentOf = (revision: string): FileContent =>
    theirs.contents.get(revision) ?? ours.contents.get(revision)!;
  const files = new Map(theirs.files);
  for (const [path, revision] of base.files)
    if (ours.files.get(path) !== revision && files.get(path) === revision) files.delete(path);

  const keptFolders = theirs.folders.filter(
    (path) => ours.folders.includes(path) || !base.folders.includes(path),
  );
  const theirTree = { files, folders: allFolders(files.keys(), keptFolders) };
  const conflicts: [path: string, revision: string][] = [];
  for (const [path, revision] of ours.files) {
    if (revision === base.files.get(path)) continue;
    const rival = files.get(path);
    if (obstacleTo(path, theirTree) === undefined) files.set(path, revision);
    else if (rival === undefined || !sameContent(contentOf(rival), contentOf(revision)))
      conflicts.push([path, revision]);
  }

  const newFolders = ours.folders.filter(
    (path) => !base.folders.includes(path) && obstacleTo(path, theirTree) === undefined,
  );
  let folders = allFolders(files.keys(), [...keptFolders, ...newFolders]);
  const copies = new Map<string, string>();
  for (const [path, revision] of conflicts) {
    const copy = freePath(path, { files, folders }, conflictMark);
    files.set(copy, revision);
    copies.set(path, copy);
    folders = allFolders([copy], folders);
  }

  const renamed = (path: string): string | undefined =>
    [...files].find(([, revision]) => revision === ours.files.get(path))?.[0];
  const follow = (path: string): string =>
    copies.get(path) ?? (files.has(path) ? path : (renamed(path) ?? path));
  const view = { open: ours.open && follow(ours.open), tabs: [...new Set(ours.tabs.map(follow))] };
  const merged: Snapshot = {
    id: ours.id,
    name: ours.name === base.name ? theirs.name : ours.name,
    dialect: ours.dialect === base.dialect ? theirs.dialect : ours.dialect,
    files,
    folders,
    contents: new Map([...files.values()].map((revision) => [revision, contentOf(revision)])),
    ...withoutTabs(view, (path) => !files.has(path)),
  };
  return { merged, copies };
}

/** Carries over what was typed while `sent` was being merged and saved. */
export function rebase(sent: Snapshot, latest: Snapshot, saved: Merge): Merge {
  const follow = (path: string): string => saved.copies.get(path) ?? path;
  const moved = (snapshot: Snapshot): Snapshot => ({
    ...snapshot,
    files: new Map([...snapshot.files].map(([path, revision]) => [follow(path), revision])),
    open: snapshot.open && follow(snapshot.open),
    tabs: snapshot.tabs.map(follow),
  });
  const { merged, copies } = merge(moved(sent), moved(latest), saved.merged);
  return { merged, copies: new Map([...saved.copies, ...copies]) };
}
