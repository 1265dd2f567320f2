import type { ReactNode } from 'react';
import { Button } from '../design/button.tsx';
import { engine } from '../run/engine.ts';
import { useRun } from '../run/run-store.ts';
import { type Component, percentText, useComponents } from './components.ts';
import styles from './loading-banner.module.css';

/** Says what a run is waiting for, or what failed to load. */
export function LoadingBanner(): ReactNode {
  const running = useRun((state) => state.running);
  const again = useRun((state) => state.again);
  const failed = useRun(({ outcomes }) => outcomes.at(-1)?.failure !== undefined);
  const components = useComponents();
  if (running) {
    const loading = components.find(({ status }) => status.state === 'loading');
    return loading && <Loading {...loading} />;
  }
  // A runtime stays failed until it is next needed, which a later run that went well shows it was not.
  const broken = components.find(
    ({ name, status }) => status.state === 'failed' && (failed || name === 'duckdb'),
  );
  if (broken?.status.state !== 'failed') return null;
  return (
    <div className={styles.failure} role={failed ? undefined : 'alert'}>
      <span className={styles.text}>
        <strong>{broken.label} is not available.</strong> {!failed && broken.status.message}
      </span>
      <Button onClick={() => void (again ? again() : engine.warmUp())}>Retry</Button>
    </div>
  );
}

function Loading({ label, status }: Component): ReactNode {
  if (status.state !== 'loading') return null;
  const { progress, detail } = status;
  const title = detail ?? `${progress === undefined ? 'Starting' : 'Loading'} ${label}`;
  return (
    <div className={styles.loading}>
      <strong className={styles.text} role="status">
        {title}…
      </strong>
      {progress !== undefined && percentText(progress)}
      <progress className={styles.progress} aria-label={title} value={progress} />
    </div>
  );
}
