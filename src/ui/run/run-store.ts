import { create } from 'zustand';
import type { Outcome, RunRequest, Snapshot } from '../../engine/api.ts';
import type { Span } from '../../sql/source.ts';
import { showPane } from '../app/layout-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { clearLog, engine } from './engine.ts';

export interface RunState {
  readonly running: boolean;
  /** What the latest run was asked to do. */
  readonly requests: readonly RunRequest[];
  /** Those of the latest run, in order. */
  readonly outcomes: readonly Outcome[];
  /** The index of the one on show. */
  readonly selected: number | undefined;
  readonly runsEnded: number;
  /** What is in the database. */
  readonly snapshot: Snapshot;
}

const EMPTY: Snapshot = { functions: [], tables: [] };

export const useRun = create<RunState>(() => ({
  running: false,
  requests: [],
  outcomes: [],
  selected: undefined,
  runsEnded: 0,
  snapshot: EMPTY,
}));

/** Runs requests in order, up to the first failure, and shows their outcomes as one run. */
export async function runRequests(requests: readonly RunRequest[]): Promise<void> {
  if (useRun.getState().running) return;
  useRun.setState({ running: true, requests, outcomes: [], selected: undefined });
  clearLog();
  showPane('results');
  for (const request of requests) {
    const outcomes = await engine.run(request, addOutcome);
    if (outcomes.some(({ failure }) => failure)) break;
  }
  await refreshSnapshot();
  useRun.setState(({ runsEnded }) => ({ running: false, runsEnded: runsEnded + 1 }));
}

/** The one on show is a failure, or else the last that has rows, or else the last. */
function addOutcome(outcome: Outcome): void {
  useRun.setState(({ outcomes, selected }) => {
    const keep = !outcome.failure && !outcome.rows && selected !== undefined && outcomes[selected]?.rows;
    return { outcomes: [...outcomes, outcome], selected: keep ? selected : outcomes.length };
  });
}

export async function runActiveFile(range?: Span): Promise<void> {
  const { open, files } = useWorkspace.getState();
  const text = open === undefined ? undefined : files.get(open);
  if (open !== undefined && typeof text === 'string')
    await runRequests([{ file: { path: open, text }, range }]);
}

export function runAgain(): Promise<void> {
  return runRequests(useRun.getState().requests);
}

export function stop(): void {
  engine.stop();
}

export function selectOutcome(selected: number): void {
  useRun.setState({ selected });
}

export async function refreshSnapshot(): Promise<void> {
  useRun.setState({ snapshot: await engine.snapshot().catch(() => EMPTY) });
}

export async function resetDatabase(): Promise<void> {
  engine.stop();
  await engine.reset(useWorkspace.getState().dialect);
  useRun.setState({ requests: [], outcomes: [], selected: undefined, snapshot: EMPTY });
  clearLog();
}

useWorkspace.subscribe((now, before) => {
  if (now.id !== before.id || now.dialect !== before.dialect) return void resetDatabase();
  const gone =
    now.files === before.files ? [] : [...before.files.keys()].filter((path) => !now.files.has(path));
  // The objects of a file that is deleted or renamed would clash with those of its successor.
  if (gone.length > 0) void Promise.allSettled(gone.map((path) => engine.forget(path))).then(refreshSnapshot);
});
