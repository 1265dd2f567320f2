import type { ReactNode } from 'react';
import type { ComponentStatus } from '../../engine/api.ts';
import { OfflineState } from '../offline/offline-state.tsx';
import { SaveState } from '../workspace/save-status.tsx';
import { percentText, useComponents } from './components.ts';
import styles from './status-bar.module.css';

function stateText(status: ComponentStatus): string {
  return status.state === 'loading' && status.progress !== undefined
    ? percentText(status.progress)
    : status.state;
}

function explanation(status: ComponentStatus): string | undefined {
  if (status.state === 'failed') return status.message;
  return status.state === 'idle' ? 'Starts when it is first needed' : undefined;
}

export function StatusBar(): ReactNode {
  return (
    <footer className={styles.bar}>
      <ul className={styles.components} aria-label="Engines">
        {useComponents().map(({ name, label, status }) => (
          <li key={name} className={styles.component} data-state={status.state} title={explanation(status)}>
            {label} <span className={styles.state}>{stateText(status)}</span>
          </li>
        ))}
      </ul>
      <OfflineState />
      <SaveState />
    </footer>
  );
}
