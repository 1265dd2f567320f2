import { create } from 'zustand';
import { type Comparison, type ComparisonRequest, compare } from '../../checks/profile/compare.ts';
import type { Dialect } from '../../compiler/dialect.ts';
import { showFailure } from '../design/toasts.tsx';
import { clearLog, engine } from '../run/engine.ts';
import { occupyEngine, useRun } from '../run/run-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';

interface ProfileState {
  /** The pane shows Compare, and not the latest run's profile. */
  readonly comparing: boolean;
  /** The keys of the functions to compare, in the order in which they were picked. */
  readonly picked: readonly string[];
  /** The key of a table or data file. Anything else means generated rows. */
  readonly source: string;
  /** The columns that the user chose, by the parameter's place. */
  readonly columns: Readonly<Record<number, string>>;
  readonly rows: string;
  readonly turn: { readonly name: string; readonly done: number } | undefined;
  readonly comparison: Comparison | undefined;
}

export const useProfile = create<ProfileState>(() => ({
  comparing: false,
  picked: [],
  source: '',
  columns: {},
  rows: '100,000',
  turn: undefined,
  comparison: undefined,
}));

export function startComparison(request: ComparisonRequest, dialect: Dialect): Promise<void> {
  return occupyEngine(async (signal) => {
    const workspace = useWorkspace.getState().id;
    clearLog();
    useProfile.setState({ comparison: undefined, turn: { name: request.functions[0]!.name, done: 0 } });
    try {
      const comparison = await compare(request, {
        engine,
        dialect,
        signal,
        onTurn: ({ name }, done) => useProfile.setState({ turn: { name, done } }),
      });
      if (useWorkspace.getState().id === workspace) useProfile.setState({ comparison });
    } catch (error) {
      showFailure(error);
    } finally {
      useProfile.setState({ turn: undefined });
    }
  });
}

useRun.subscribe(({ outcomes }, before) => {
  if (outcomes !== before.outcomes && outcomes[0]?.profile) useProfile.setState({ comparing: false });
});

useWorkspace.subscribe((now, before) => {
  if (now.id !== before.id || now.dialect !== before.dialect)
    useProfile.setState(useProfile.getInitialState());
});
