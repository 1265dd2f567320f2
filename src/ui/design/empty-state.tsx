import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './empty-state.module.css';

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  /** What to do to fill the pane. */
  readonly children: ReactNode;
  readonly action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon aria-hidden />
      <p className={styles.title}>{title}</p>
      <p className={styles.advice}>{children}</p>
      {action && <div className={styles.actions}>{action}</div>}
    </div>
  );
}
