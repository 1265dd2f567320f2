import { messageOf } from '../../host/host.ts';
import { showToast } from './toasts.tsx';

/** Copies, and says whether it worked. */
export async function copyText(text: string, message = 'Copied'): Promise<void> {
  try {
    if (!isSecureContext) throw new Error('a page served over plain http cannot use the clipboard.');
    await navigator.clipboard.writeText(text);
    showToast({ message });
  } catch (error) {
    showToast({ tone: 'error', message: `Nothing was copied: ${messageOf(error)}` });
  }
}
