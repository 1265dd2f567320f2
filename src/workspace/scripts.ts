import { isScript, type SourceFile } from '../sql/source.ts';
import type { WorkspaceContent } from './workspace.ts';

/** The SQL scripts among a workspace's files, by path, with `2.sql` before `10.sql`. */
export function workspaceScripts(files: WorkspaceContent['files']): SourceFile[] {
  return [...files]
    .flatMap(([path, text]) => (isScript(path) && typeof text === 'string' ? [{ path, text }] : []))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}

/** The script to show, among files that come with no word on that. */
export function firstScript(paths: readonly string[]): string | undefined {
  return paths.includes('main.sql') ? 'main.sql' : paths.toSorted().find(isScript);
}
