import { isScript } from '../../sql/source.ts';
import { formatOf } from '../../workspace/import/formats.ts';
import { closeDrawer } from '../app/layout-store.ts';
import { openFile, useWorkspace } from '../workspace/workspace-store.ts';

/** Previews a data file that has just been added, unless the open script was waiting for it and is about to be run. */
export function showAddedData(path: string): void {
  const { open = '', files } = useWorkspace.getState();
  const script = isScript(open) ? files.get(open) : undefined;
  if (formatOf(path) === undefined || (typeof script === 'string' && script.includes(path))) return;
  openFile(path);
  closeDrawer();
}
