import { create } from 'zustand';
import { DEFAULT_DIALECT } from '../../dialects/registry.ts';
import type { FileContent } from '../../host/memory-files.ts';
import { newWorkspace, withFile, withoutTabs } from '../../workspace/edits.ts';
import { freePath, normalizePath } from '../../workspace/paths.ts';
import type { Workspace, WorkspaceContent } from '../../workspace/workspace.ts';

/** The open workspace. Every change to it is saved. Start-up replaces the empty one before anything is drawn. */
export const useWorkspace = create<Workspace>(() =>
  newWorkspace('', { dialect: DEFAULT_DIALECT, files: new Map(), open: undefined }),
);

/** Makes a new workspace and switches to it. No other is changed. Rejects if a path is unsafe. */
export async function createWorkspace(name: string, content: WorkspaceContent): Promise<void> {
  useWorkspace.setState(newWorkspace(name, content));
}

/** Throws a `WorkspaceError` if a new file cannot have that path. */
export function writeFile(path: string, content: FileContent): void {
  useWorkspace.setState((workspace) => withFile(workspace, path, content));
}

/** Never overwrites: a path that is taken gets a number. Gives the path used. */
export function addFile(wanted: string, content: FileContent): string {
  const path = freePath(normalizePath(wanted), useWorkspace.getState());
  writeFile(path, content);
  return path;
}

export function openFile(path: string): void {
  useWorkspace.setState(({ tabs }) => ({ open: path, tabs: tabs.includes(path) ? tabs : [...tabs, path] }));
}

export function closeTab(path: string): void {
  useWorkspace.setState((workspace) => withoutTabs(workspace, (tab) => tab === path));
}

export function setDialect(dialect: string): void {
  useWorkspace.setState({ dialect });
}
