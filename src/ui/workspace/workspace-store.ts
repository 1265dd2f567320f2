import { create } from 'zustand';
import { DEFAULT_DIALECT } from '../../dialects/registry.ts';
import type { FileContent } from '../../host/memory-files.ts';
import type { WorkspaceContent } from '../../workspace/workspace.ts';

export interface WorkspaceState extends WorkspaceContent {
  readonly id: string;
  readonly name: string;
  /** The paths of the editor's tabs. */
  readonly tabs: readonly string[];
}

/** The open workspace. */
export const useWorkspace = create<WorkspaceState>(() => ({
  id: crypto.randomUUID(),
  name: 'Playground',
  dialect: DEFAULT_DIALECT,
  files: new Map([['main.sql', 'SELECT 1;\n']]),
  open: 'main.sql',
  tabs: ['main.sql'],
}));

/** Makes a new workspace and switches to it. No other is changed. */
export async function createWorkspace(name: string, content: WorkspaceContent): Promise<void> {
  useWorkspace.setState({
    ...content,
    id: crypto.randomUUID(),
    name,
    tabs: content.open ? [content.open] : [],
  });
}

export function writeFile(path: string, content: FileContent): void {
  useWorkspace.setState(({ files }) => ({ files: new Map(files).set(path, content) }));
}

/** Never overwrites: a path that is taken gets a number. Gives the path used. */
export function addFile(wanted: string, content: FileContent): string {
  let path = wanted;
  for (let copy = 2; useWorkspace.getState().files.has(path); copy++)
    path = wanted.replace(/(\.[^./]*)?$/, `-${copy}$1`);
  writeFile(path, content);
  return path;
}

export function openFile(path: string): void {
  useWorkspace.setState(({ tabs }) => ({ open: path, tabs: tabs.includes(path) ? tabs : [...tabs, path] }));
}

export function closeTab(path: string): void {
  useWorkspace.setState(({ tabs, open }) => {
    const rest = tabs.filter((tab) => tab !== path);
    return { tabs: rest, open: open === path ? rest[Math.max(0, tabs.indexOf(path) - 1)] : open };
  });
}

export function setDialect(dialect: string): void {
  useWorkspace.setState({ dialect });
}
