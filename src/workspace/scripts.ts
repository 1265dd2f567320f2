import type { SourceFile } from '../sql/source.ts';
import { isScript } from './file-kind.ts';
import type { WorkspaceContent } from './workspace.ts';

/** The SQL scripts among a workspace's files, by path, with `2.sql` before `10.sql`. */
export function workspaceScripts(files: WorkspaceContent['files']): SourceFile[] {
  return [...files]
    .flatMap(([path, text]) => (isScript(path) && typeof text === 'string' ? [{ path, text }] : []))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}
