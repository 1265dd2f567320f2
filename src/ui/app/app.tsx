import type { ReactNode } from 'react';
import { Boundary } from '../design/boundary.tsx';
import { Toasts } from '../design/toasts.tsx';
import { useRun } from '../run/run-store.ts';
import { StatusBar } from '../status/status-bar.tsx';
import styles from './app.module.css';
import { TopBar } from './top-bar.tsx';
import { Workbench } from './workbench.tsx';

export function App(): ReactNode {
  const runsEnded = useRun((state) => state.runsEnded);
  return (
    <div className={styles.app} data-runs-ended={runsEnded}>
      <Boundary>
        <TopBar />
        <Workbench />
        <StatusBar />
      </Boundary>
      <Toasts />
    </div>
  );
}
