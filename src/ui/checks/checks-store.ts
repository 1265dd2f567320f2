import { create } from 'zustand';
import type { CatalogFunction } from '../../catalog/function-definition.ts';
import { DEFAULT_SEED } from '../../checks/properties/check-request.ts';
import type { CheckResult } from '../../checks/properties/check-result.ts';
import { loadDialect } from '../../dialects/registry.ts';
import type { Failure } from '../../engine/api.ts';
import { showPane } from '../app/layout-store.ts';
import { showFailure } from '../design/toasts.tsx';
import { insertStatements } from '../editor/editor-store.ts';
import { functionKey, goToDefinition } from '../functions/functions-store.ts';
import { clearLog, engine } from '../run/engine.ts';
import { occupyEngine } from '../run/run-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';

interface ChecksState {
  /** The keys of the function to check, and of the one to compare it with, if any. */
  readonly subject: string | undefined;
  readonly against: string | undefined;
  readonly seed: number;
  readonly checking: boolean;
  /** The function that the results are about. */
  readonly checked: CatalogFunction | undefined;
  readonly results: readonly CheckResult[];
  /** Why its definition could not be brought up to date. */
  readonly failure: Failure | undefined;
  /** The tests that have been added to a script from these results. */
  readonly kept: ReadonlySet<string>;
}

const NO_RESULTS = { checked: undefined, results: [], failure: undefined, kept: new Set<string>() };
const UNCHECKED: ChecksState = {
  subject: undefined,
  against: undefined,
  seed: DEFAULT_SEED,
  checking: false,
  ...NO_RESULTS,
};

export const useChecks = create<ChecksState>(() => UNCHECKED);

export function checkFunction(entry: CatalogFunction, other?: CatalogFunction): Promise<void> {
  showPane('checks');
  return occupyEngine(async (signal) => {
    const [subject, against] = [functionKey(entry), other && functionKey(other)];
    useChecks.setState({ subject, against, checking: true, ...NO_RESULTS, checked: entry });
    clearLog();
    try {
      await check(entry, other, signal);
    } finally {
      useChecks.setState({ checking: false });
    }
  }).catch(showFailure);
}

async function check(
  entry: CatalogFunction,
  other: CatalogFunction | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { files, dialect: name } = useWorkspace.getState();
  const [{ runChecks }, dialect] = await Promise.all([
    import('../../checks/properties/run-checks.ts'),
    loadDialect(name),
  ]);
  // An empty range at a file's end runs just the definitions that have been edited.
  for (const path of new Set([entry, other ?? entry].map(({ location }) => location.file))) {
    const text = files.get(path);
    if (typeof text !== 'string' || signal.aborted) continue;
    const outcomes = await engine.run({
      file: { path, text },
      range: { start: text.length, end: text.length },
    });
    const failure = outcomes.at(-1)?.failure;
    if (failure) return useChecks.setState({ failure });
  }

  const { functions } = await engine.snapshot();
  const [checked, against] = [entry, other].map((old) => old && latest(old, functions));
  if (signal.aborted) return;
  if (!checked || (other && !against))
    throw new Error('That function is no longer defined. Run its file, and choose it again.');
  useChecks.setState({ checked, subject: functionKey(checked) });
  await runChecks({ engine, dialect, signal }, checked, {
    seed: useChecks.getState().seed,
    against,
    onResult: (result) =>
      useChecks.setState((state) =>
        state.checked === checked ? { results: [...state.results, result] } : {},
      ),
  });
}

/** An edit to its parameters leaves the old function behind, as an overload of the new one. */
function latest(old: CatalogFunction, functions: readonly CatalogFunction[]): CatalogFunction | undefined {
  const redefined = functions.filter(
    ({ schema, name, id }) => schema === old.schema && name === old.name && id > old.id,
  );
  const same = functions.find((entry) => functionKey(entry) === functionKey(old));
  const { files } = useWorkspace.getState();
  const isWritten = ({ statement: { file, start, end } }: CatalogFunction): boolean =>
    String(files.get(file.path)).includes(file.text.slice(start, end));
  return same && isWritten(same) ? same : (redefined.at(-1) ?? same);
}

/** Adds a test after the definition of the function that was checked. */
export async function keepTest(test: string): Promise<void> {
  const { checked, kept } = useChecks.getState();
  if (!checked || kept.has(test)) return;
  useChecks.setState({ kept: new Set(kept).add(test) });
  await goToDefinition(checked);
  insertStatements(`-- test: ${test}`);
}

useWorkspace.subscribe((now, before) => {
  if (now.id !== before.id || now.dialect !== before.dialect) useChecks.setState(UNCHECKED);
});
