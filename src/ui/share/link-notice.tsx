import { Link, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../design/button.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';
import styles from './link-notice.module.css';
import { dismissNotice, useUnrun } from './unrun-store.ts';

export function LinkNotice(): ReactNode {
  const id = useWorkspace((state) => state.id);
  if (!useUnrun(({ ids }) => ids.includes(id))) return null;
  return (
    <div className={styles.notice} role="status">
      <Link aria-hidden />
      <p>This is your own copy of the files from a link. Nothing in it has been run.</p>
      <IconButton icon={X} label="Hide this notice" onClick={dismissNotice} />
    </div>
  );
}
