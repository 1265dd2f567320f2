import type { ReactNode } from 'react';
import styles from './report.module.css';

interface ScrollRegionProps {
  readonly label: string;
  readonly children: ReactNode;
}

/** Takes the rest of a flex parent, and scrolls. */
export function ScrollRegion({ label, children }: ScrollRegionProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className={styles.body} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
