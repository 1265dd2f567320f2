import type { FileContent } from '../../host/memory-files.ts';
import { randomId } from '../../host/random-id.ts';
import type { Workspace } from '../workspace.ts';

/** A workspace without its files' contents. Each content has a revision, an id that is never used for another. */
export interface Manifest extends Omit<Workspace, 'files'> {
  /** Revisions, by path. */
  readonly files: ReadonlyMap<string, string>;
}

export interface Snapshot extends Manifest {
  /** By revision. */
  readonly contents: ReadonlyMap<string, FileContent>;
}

/** A file that is unchanged since `previous`, or only moved, keeps its revision, and so is not written again. */
export function snapshotOf(workspace: Workspace, previous?: Snapshot): Snapshot {
  const vacated = new Map<FileContent | undefined, string>();
  for (const [path, revision] of previous?.files ?? [])
    if (!workspace.files.has(path)) vacated.set(previous?.contents.get(revision), revision);

  const files = new Map<string, string>();
  const contents = new Map<string, FileContent>();
  for (const [path, content] of workspace.files) {
    let revision = previous?.files.get(path);
    if (revision === undefined || previous?.contents.get(revision) !== content)
      revision = vacated.get(content) ?? randomId();
    files.set(path, revision);
    contents.set(revision, content);
  }
  return { ...workspace, files, contents };
}

export function workspaceOf({ files, contents, ...rest }: Snapshot): Workspace {
  return { ...rest, files: new Map([...files].map(([path, revision]) => [path, contents.get(revision)!])) };
}

export function emptied(manifest: Manifest): Snapshot {
  return { ...manifest, files: new Map(), contents: new Map(), folders: [], tabs: [], open: undefined };
}

export function sameFiles(a: Manifest, b: Manifest): boolean {
  return (
    a.files.size === b.files.size && [...a.files].every(([path, revision]) => b.files.get(path) === revision)
  );
}

export function sameManifest(a: Manifest, b: Manifest): boolean {
  const details = ({ name, dialect, folders, open, tabs }: Manifest): string =>
    JSON.stringify([name, dialect, folders, open, tabs]);
  return a === b || (sameFiles(a, b) && details(a) === details(b));
}
