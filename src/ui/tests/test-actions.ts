// The ways to start tests. The runner itself loads on first use.

import { isSlt } from '../../checks/tests/find-tests.ts';
import { isScript } from '../../sql/source.ts';
import { showPane } from '../app/layout-store.ts';
import { showFailure, showToast } from '../design/toasts.tsx';
import { occupyEngine, useRun } from '../run/run-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { allResults, type Scope, type ShownResult, useTests } from './tests-store.ts';

const QUIET_MS = 600;

function startTests(scope: Scope, again?: readonly ShownResult[]): Promise<void> {
  return occupyEngine(async (signal) => {
    const { runScope } = await import('./run-scope.ts');
    await runScope(scope, signal, again);
  }).catch(showFailure);
}

function openScope(): Scope | undefined {
  const { open = '', files } = useWorkspace.getState();
  return typeof files.get(open) === 'string' && (isScript(open) || isSlt(open)) ? { path: open } : undefined;
}

/** From a file that cannot hold tests, such as an imported module, it repeats the latest run. */
export async function testOpenFile(): Promise<void> {
  const scope = openScope() ?? useTests.getState().scope;
  if (!scope) return showToast({ message: 'To test something, open a .sql or .slt file.' });
  showPane('tests');
  await startTests(scope);
}

export function testWorkspace(): Promise<void> {
  showPane('tests');
  return startTests('workspace');
}

export function failedTests(): ShownResult[] {
  return allResults(useTests.getState()).filter(({ status }) => status === 'failed');
}

export async function testAgain(results: readonly ShownResult[]): Promise<void> {
  const { scope } = useTests.getState();
  showPane('tests');
  if (scope && results.length > 0) await startTests(scope, results);
}

let timer: ReturnType<typeof setTimeout> | undefined;

function testWhenQuiet(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const { watching, scope = openScope() } = useTests.getState();
    if (!watching || !scope) return;
    if (useRun.getState().running) testWhenQuiet();
    else void startTests(scope);
  }, QUIET_MS);
}

// Only the open file counts, so that a script which writes a file does not set itself off.
useWorkspace.subscribe(({ open = '', files }, before) => {
  if (useTests.getState().watching && files.get(open) !== before.files.get(open)) testWhenQuiet();
});
