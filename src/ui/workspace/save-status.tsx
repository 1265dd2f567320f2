import { Check, Download, Ellipsis, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { SaveProblem } from '../../workspace/storage/library.ts';
import { Button } from '../design/button.tsx';
import styles from './save-status.module.css';
import { library, useSaveStatus } from './saving.ts';
import { exportZip } from './workspace-actions.ts';

/** “Saved” waits this long, or it would flicker between keystrokes. */
const SETTLE_MS = 500;

const EXPLANATIONS: Readonly<Record<SaveProblem, string>> = {
  full: 'The browser’s storage is full. Delete large files or other workspaces, or free some disk space.',
  blocked: 'The browser’s storage is blocked or not answering. Allow this site to store data.',
  newer: 'A newer version of UDFiddle has used this browser’s storage, so this one leaves it untouched.',
  damaged: 'The saved copy is damaged, and is left untouched.',
};

/** For the status bar. */
export function SaveState(): ReactNode {
  const state = useSaveStatus((status) => status.state);
  const [settled, setSettled] = useState(true);
  useEffect(() => {
    if (state !== 'saved') return setSettled(false);
    const timer = setTimeout(setSettled, SETTLE_MS, true);
    return () => clearTimeout(timer);
  }, [state]);

  const failing = state !== 'saved' && state !== 'saving';
  const [Icon, text] = failing
    ? [TriangleAlert, 'Not saved']
    : state === 'saved' && settled
      ? [Check, 'Saved in this browser']
      : [Ellipsis, 'Saving'];
  return (
    <span className={styles.state} data-failing={failing}>
      <Icon aria-hidden />
      {text}
    </span>
  );
}

/** Spans the page for as long as work is not being saved. */
export function SaveBanner(): ReactNode {
  const state = useSaveStatus((status) => status.state);
  if (state === 'saved' || state === 'saving') return null;
  if (state === 'deleted')
    return (
      <div className={styles.banner} role="status">
        <TriangleAlert aria-hidden />
        <p>
          <strong>This workspace was deleted in another tab.</strong> Any change here brings it back.
        </p>
        <Button onClick={() => library.keepOpen()}>Keep it</Button>
      </div>
    );
  return (
    <div className={styles.banner} role="alert">
      <TriangleAlert aria-hidden />
      <p>
        <strong>Your work is not being saved.</strong> {EXPLANATIONS[state]} You can keep working, but
        download it before you close this tab.
      </p>
      <Button icon={Download} onClick={downloadUnsaved}>
        Download my work
      </Button>
      <Button onClick={() => library.sync()}>Try again</Button>
    </div>
  );
}

async function downloadUnsaved(): Promise<void> {
  for (const workspace of library.unsaved()) await exportZip(workspace);
}
