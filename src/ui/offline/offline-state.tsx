import type { ReactNode } from 'react';
import styles from './offline-state.module.css';
import { useOffline } from './offline-store.ts';

/** For the status bar. */
export function OfflineState(): ReactNode {
  return (
    useOffline((state) => state.ready) && (
      <span className={styles.state} title="The app, DuckDB and Python are saved in this browser">
        Works offline
      </span>
    )
  );
}
