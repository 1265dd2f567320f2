import { messageOf } from '../../host/host.ts';
import { showToast } from './toasts.tsx';

/** Copies, and says whether it worked. */
export async function copyText(text: string, message = 'Copied'): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showToast({ message });
  } catch (error) {
    showToast({ tone: 'error', message: `Nothing was copied: ${messageOf(error)}` });
  }
}
