import { ChartBar, CircleSlash, SquareFunction } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../design/empty-state.tsx';
import report from '../design/report.module.css';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { FailureView } from '../results/failure-view.tsx';
import { useRun } from '../run/run-store.ts';
import { CompareForm } from './compare-form.tsx';
import styles from './profile.module.css';
import { useProfile } from './profile-store.ts';
import { SpeedChart } from './speed-chart.tsx';

export function CompareView(): ReactNode {
  const functions = useRun(({ snapshot }) => snapshot.functions);
  const failed = useProfile(({ comparison }) => comparison?.kind === 'failed');
  const candidates = functions.filter(({ parameters }) => parameters.length > 0);
  if (candidates.length === 0 && !failed)
    return (
      <div className={report.body}>
        <EmptyState icon={SquareFunction} title="No functions to compare">
          Run a script that defines functions with parameters, such as one calculation in two languages.
        </EmptyState>
      </div>
    );
  return (
    <div className={styles.compare}>
      <CompareForm candidates={candidates} />
      <ScrollRegion label="Comparison">
        <Findings />
      </ScrollRegion>
    </div>
  );
}

function Findings(): ReactNode {
  const turn = useProfile((state) => state.turn);
  const comparison = useProfile((state) => state.comparison);
  if (turn)
    return (
      <EmptyState icon={ChartBar} title={`Timing ${turn.name}`}>
        <progress className={styles.progress} aria-label="Turns taken" value={turn.done} />
      </EmptyState>
    );
  if (comparison?.kind === 'measured') return <SpeedChart {...comparison} />;
  if (comparison?.kind === 'failed') return <FailureView failure={comparison.failure} />;
  if (comparison)
    return (
      <EmptyState
        icon={CircleSlash}
        title={comparison.kind === 'stopped' ? 'Stopped' : 'The data has no rows'}
      >
        Nothing was measured.
      </EmptyState>
    );
  return (
    <EmptyState icon={ChartBar} title="Compare rows per second">
      The functions take turns on the same rows, and their answers are checked against each other.
    </EmptyState>
  );
}
