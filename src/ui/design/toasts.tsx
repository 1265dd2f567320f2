import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../host/host.ts';
import { randomId } from '../../host/random-id.ts';
import { Button, IconButton } from './button.tsx';
import styles from './toasts.module.css';

export interface Toast {
  readonly message: string;
  /** An error stays until it is dismissed. */
  readonly tone?: 'error';
  readonly action?: { readonly label: string; run(): void };
}

const SHOWN_MS = 4000;
const SHOWN_WITH_ACTION_MS = 15_000;

const useToasts = create<{ readonly toasts: readonly (Toast & { readonly id: string })[] }>(() => ({
  toasts: [],
}));

function dismiss(id: string): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

export function showToast(toast: Toast): void {
  const id = randomId();
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.slice(-3), { ...toast, id }] }));
  if (toast.tone !== 'error') setTimeout(() => dismiss(id), toast.action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
}

export function showFailure(error: unknown): void {
  showToast({ tone: 'error', message: messageOf(error) });
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className={styles.stack} aria-label="Notifications" aria-live="polite">
      {toasts.map(({ id, message, tone, action }) => (
        <div key={id} className={styles.toast} data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
          <span className={styles.message}>{message}</span>
          {action && (
            <Button
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
