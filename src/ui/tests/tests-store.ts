import { create } from 'zustand';
import { isSlt } from '../../checks/tests/find-tests.ts';
import type { TestResult } from '../../checks/tests/test-result.ts';
import { movedLocation } from '../../language/text-change.ts';
import type { Location } from '../../sql/source.ts';
import type { WorkspaceContent } from '../../workspace/workspace.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';

export interface ShownResult extends TestResult {
  /** The files as they were when it ran. */
  readonly files: WorkspaceContent['files'];
}

/** One file, or every file that has tests. */
export type Scope = { readonly path: string } | 'workspace';

interface TestsState {
  /** That of the latest run. */
  readonly scope: Scope | undefined;
  /** By the path of the file that was run. */
  readonly results: ReadonlyMap<string, readonly ShownResult[]>;
  readonly testing: boolean;
  /** Tests run again after each edit. It is never stored, so a link cannot bring it. */
  readonly watching: boolean;
}

const UNTESTED: TestsState = { scope: undefined, results: new Map(), testing: false, watching: false };

export const useTests = create<TestsState>(() => UNTESTED);

/** Whether each file gets an empty database of its own, as on the command line. */
export function runsApart(scope: Scope): boolean {
  return scope === 'workspace' || isSlt(scope.path);
}

export function allResults({ results }: TestsState): ShownResult[] {
  return [...results.values()].flat();
}

/** Where a place is now, unless it has been edited since. */
export function placeNow(location: Location, before: WorkspaceContent['files']): Location | undefined {
  const path = location.file;
  const [from, to] = [before.get(path), useWorkspace.getState().files.get(path)];
  if (typeof from !== 'string' || typeof to !== 'string') return undefined;
  return from === to ? location : movedLocation(location, { path, text: from }, { path, text: to });
}

useWorkspace.subscribe((now, before) => {
  if (now.id !== before.id || now.dialect !== before.dialect) useTests.setState(UNTESTED);
});
