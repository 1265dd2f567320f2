import { messageOf } from '../../host/host.ts';
import { showToast } from '../design/toasts.tsx';

const MAX_UNDOS = 20;

type Undo = () => void | Promise<void>;

const undos: Undo[] = [];

/** Reports a failure to the user, after a sentence that says what did not happen. Says whether the action worked. */
export async function attempt(failure: string, action: () => unknown): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    showToast({ tone: 'error', message: `${failure} ${messageOf(error)}` });
    return false;
  }
}

/** The offer outlasts its toast: `undoLast` takes it up for as long as the page is open. */
export function offerUndo(message: string, undo: Undo): void {
  if (undos.push(undo) > MAX_UNDOS) undos.shift();
  showToast({ message, action: { label: 'Undo', run: () => void take(undo) } });
}

export function canUndo(): boolean {
  return undos.length > 0;
}

export function undoLast(): Promise<void> {
  return take(undos.at(-1));
}

async function take(undo: Undo | undefined): Promise<void> {
  if (!undo || !undos.includes(undo)) return;
  undos.splice(undos.indexOf(undo), 1);
  if (!(await attempt('That could not be undone.', undo))) undos.push(undo);
}
