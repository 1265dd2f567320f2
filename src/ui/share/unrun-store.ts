import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { preferenceStorage } from '../design/preferences.ts';
import { useRun } from '../run/run-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';

const MAX_WORKSPACES = 100;

interface Unrun {
  readonly ids: readonly string[];
}

/** The workspaces that came from links, and have not been run. */
export const useUnrun = create<Unrun>()(
  persist((): Unrun => ({ ids: [] }), { name: 'udfiddle-unrun', storage: preferenceStorage() }),
);

export function markAsUnrun(id: string): void {
  // Another tab may have opened a link since.
  void useUnrun.persist.rehydrate();
  useUnrun.setState(({ ids }) => ({ ids: [...ids.slice(1 - MAX_WORKSPACES), id] }));
}

export function dismissNotice(): void {
  const { ids } = useUnrun.getState();
  const { id } = useWorkspace.getState();
  if (ids.includes(id)) useUnrun.setState({ ids: ids.filter((other) => other !== id) });
}

useRun.subscribe((now, before) => now.running && !before.running && dismissNotice());
