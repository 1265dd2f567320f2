import { DEFAULT_DIALECT } from '../../dialects/registry.ts';
import { preferences } from '../design/preferences.ts';
import { openingWorkspace } from '../examples/example-workspace.ts';
import { openLink } from '../share/open-link.ts';
import { library, startSaving } from './saving.ts';
import { blankContent, openFirstOf } from './workspace-actions.ts';
import { createWorkspace, useWorkspace } from './workspace-store.ts';

const LAST_OPEN = 'udfiddle-last-workspace';

/**
 * Decides what the page opens on, and it is drawn when this resolves. Any workspace made after `startSaving` is saved
 * and remembered, and leaves the others as they are.
 */
export async function startWorkspace(): Promise<void> {
  const remembered = rememberOpenWorkspace();
  await startSaving();
  addEventListener('hashchange', openLink);
  if ((await openLink()) || (await restoreLast(remembered))) return;
  // The example is a separate download, and the page must open even if that fails.
  await createWorkspace('Playground', await openingWorkspace().catch(() => blankContent(DEFAULT_DIALECT)));
}

async function restoreLast(remembered: readonly unknown[]): Promise<boolean> {
  const all = await library.list();
  return openFirstOf([
    ...remembered.flatMap((id) => all.filter((summary) => summary.id === id)),
    ...all.filter(({ unreadable }) => !unreadable),
  ]);
}

/** Gives the ids from earlier visits: this tab's, which its history entry keeps over a reload, and any tab's. */
function rememberOpenWorkspace(): unknown[] {
  useWorkspace.subscribe(({ id }, before) => {
    if (id === before.id) return;
    history.replaceState({ workspace: id }, '');
    preferences.setItem(LAST_OPEN, id);
  });
  return [...new Set([history.state?.workspace, preferences.getItem(LAST_OPEN)])];
}
