import type { ReactNode } from 'react';
import { DEFAULT_INDEX, DISTRIBUTION } from '../../engine/packages/package-source.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { answerConsent, useConsent } from './consent-store.ts';
import styles from './settings.module.css';

export function ConsentDialog(): ReactNode {
  const question = useConsent((state) => state.question);
  if (!question) return null;
  // The first button takes the focus, so a key meant for the editor cannot say yes.
  const actions = (
    <>
      <Button onClick={() => answerConsent(false)}>Don’t download</Button>
      <Button variant="primary" onClick={() => answerConsent(true)}>
        Download
      </Button>
    </>
  );
  return (
    // Modeless, so that Stop stays within reach.
    <Dialog
      title="Download Python packages?"
      description="A function in this script needs packages that are not in this browser yet."
      modeless
      actions={actions}
      onClose={() => answerConsent(false)}
    >
      <dl className={styles.request}>
        <dt>Packages</dt>
        <dd>
          <code>{question.packages.join(', ')}</code>
        </dd>
        <dt>Index</dt>
        <dd>{question.index}</dd>
        {question.index === DEFAULT_INDEX && (
          <>
            <dt>Pyodide’s builds</dt>
            <dd>{DISTRIBUTION}</dd>
          </>
        )}
      </dl>
      <p className={styles.help}>
        Your browser will contact what is named here, and the hosts that the index lists for these packages
        and their dependencies. They see your address and the packages’ names. The packages run in the
        sandbox, with no network.
      </p>
    </Dialog>
  );
}
