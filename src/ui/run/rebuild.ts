import type { Outcome, RunRequest } from '../../engine/api.ts';
import { showToast } from '../design/toasts.tsx';
import { rebuildRequests } from './run-history.ts';
import { type RunStep, startRun, useRun } from './run-store.ts';

/** Brings back the functions and tables, after a reload or a restart, by running the scripts that made them. */
export async function rebuild(): Promise<void> {
  const requests = rebuildRequests();
  if (requests.length === 0) showToast({ message: 'This workspace has no script to rebuild from.' });
  else await startRun((step) => runUntilSettled(requests, step));
}

/** A script may have come to need one that was first run after it, so one that fails is tried again after those. */
async function runUntilSettled(requests: readonly RunRequest[], step: RunStep): Promise<void> {
  const failed: RunRequest[] = [];
  const failedOutcomes = new Set<Outcome>();
  let worthRetrying = false;
  for (const request of requests) {
    const outcomes = await step(request);
    const failure = outcomes.at(-1)?.failure;
    if (failure && failure.kind !== 'error') return;
    if (failure) {
      failed.push(request);
      for (const outcome of outcomes) failedOutcomes.add(outcome);
    } else if (failed.length > 0 && outcomes.length > 0) worthRetrying = true;
  }
  if (worthRetrying) {
    useRun.setState(({ outcomes }) => ({
      outcomes: outcomes.filter((outcome) => !failedOutcomes.has(outcome)),
      selected: undefined,
    }));
    await runUntilSettled(failed, step);
  }
}
