import { create } from 'zustand';
import { randomId } from '../../host/random-id.ts';
import { Journal } from '../../workspace/storage/journal.ts';
import { Library, type SaveStatus } from '../../workspace/storage/library.ts';
import { WorkspaceDatabase } from '../../workspace/storage/workspace-database.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { showToast } from '../design/toasts.tsx';
import { addFile, openFile, useWorkspace } from './workspace-store.ts';

/** On a reload, the page before this one may hold its lock a moment longer. */
const CLOSED_TAB_WAIT_MS = 1000;
/** Some browsers put the question to the user, so it waits until there is work to keep. */
const EDITS_WORTH_KEEPING = 50;

const tab = randomId();
const lockOf = (id: string): string => `udfiddle-tab:${id}`;
const journal = new Journal(() => localStorage, tab);
const otherTabs = new BroadcastChannel('udfiddle-workspaces');

export const useSaveStatus = create<SaveStatus>(() => ({ state: 'saved', atRisk: false }));

export const library = new Library({
  database: new WorkspaceDatabase(),
  journal,
  announce: () => otherTabs.postMessage('changed'),
  onChange: show,
  onStatus: (status) => useSaveStatus.setState(status),
  onConflict: (path, copy) =>
    showToast({
      tone: 'error',
      message: `${path} was also changed in another tab. Both versions are kept: the other is in ${path}, and yours is in ${copy}.`,
    }),
  onLost: (paths) =>
    showToast({
      tone: 'error',
      message: `The page closed before it could save ${paths.slice(0, 5).join(', ')}${paths.length > 5 ? ` and ${paths.length - 5} more` : ''}.`,
    }),
});

function show(workspace: Workspace): void {
  const { id, open, files } = useWorkspace.getState();
  useWorkspace.setState(workspace);
  const content = open === undefined ? undefined : files.get(open);
  if (id !== workspace.id || open === undefined || content === undefined || workspace.files.has(open)) return;
  const wasRenamed = workspace.open !== undefined && !files.has(workspace.open);
  if (wasRenamed) return;
  showToast({
    message: `${open} was deleted in another tab.`,
    action: { label: 'Keep it', run: () => openFile(addFile(open, content)) },
  });
}

/** Saves every change from now on. Resolves when the unsaved work of closed tabs has been taken over. */
export async function startSaving(): Promise<void> {
  let edits = 0;
  useWorkspace.subscribe(() => {
    library.edit(useWorkspace.getState());
    if (++edits === EDITS_WORTH_KEEPING) askToPersist();
  });
  otherTabs.onmessage = () => library.sync();
  // A tab that the browser froze has missed what the others announced.
  document.addEventListener('visibilitychange', () => library.sync());
  addEventListener('beforeunload', (event) => useSaveStatus.getState().atRisk && event.preventDefault());

  // A tab holds its lock for life, so whoever gets the lock knows that the tab has closed.
  whileLocked(tab, () => new Promise(() => {}));
  const adoptions = journal.others().map((entry) => whileLocked(entry.tab, () => library.adopt(entry.key)));
  await Promise.race([
    Promise.all(adoptions),
    new Promise((resolve) => setTimeout(resolve, CLOSED_TAB_WAIT_MS)),
  ]);
}

/**
 * Locks are refused only where all storage is, and then there is no journal to guard. Over plain http there are none,
 * so every other tab counts as closed: an edit is merged twice sooner than lost.
 */
function whileLocked(id: string, task: () => Promise<void>): Promise<void> {
  if (!isSecureContext) return task();
  return navigator.locks.request(lockOf(id), task).catch(() => {});
}

/** Asks the browser not to evict the store when the disk runs low. */
export function askToPersist(): void {
  navigator.storage?.persist().catch(() => {});
}
