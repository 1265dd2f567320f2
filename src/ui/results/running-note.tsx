import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import styles from './results-pane.module.css';

/** Says that a run goes on, and for how long it has. */
export function RunningNote(): ReactNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className={styles.running}>
      <LoaderCircle aria-hidden />
      Running{seconds > 0 ? ` for ${seconds} s` : '…'}
    </div>
  );
}
