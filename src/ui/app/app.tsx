import type { ReactNode } from 'react';
import { useShortcuts } from '../commands/shortcuts.ts';
import { Boundary } from '../design/boundary.tsx';
import { Toasts } from '../design/toasts.tsx';
import { FileIntake } from '../files/file-intake.tsx';
import { usePastedData } from '../import/add-data.tsx';
import { useRun } from '../run/run-store.ts';
import { LinkNotice } from '../share/link-notice.tsx';
import { StatusBar } from '../status/status-bar.tsx';
import { Questions } from '../workspace/questions.tsx';
import { SaveBanner } from '../workspace/save-status.tsx';
import styles from './app.module.css';
import { Dialogs } from './dialogs.tsx';
import { TopBar } from './top-bar.tsx';
import { Workbench } from './workbench.tsx';

export function App(): ReactNode {
  const runsEnded = useRun((state) => state.runsEnded);
  useShortcuts();
  usePastedData();
  return (
    <div className={styles.app} data-runs-ended={runsEnded}>
      <Boundary>
        <TopBar />
        <SaveBanner />
        <LinkNotice />
        <Workbench />
        <StatusBar />
        <FileIntake />
        <Questions />
      </Boundary>
      <Dialogs />
      <Toasts />
    </div>
  );
}
