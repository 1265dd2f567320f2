import { isSlt } from '../../checks/tests/find-tests.ts';
import { testOpenFile } from '../tests/test-actions.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { runActiveFile } from './run-store.ts';

/** What Run does. A sqllogictest file is nothing but tests. */
export function runOpenFile(): Promise<void> {
  return isSlt(useWorkspace.getState().open ?? '') ? testOpenFile() : runActiveFile();
}
