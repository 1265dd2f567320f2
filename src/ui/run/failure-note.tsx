import type { ReactNode } from 'react';
import { showPane } from '../app/layout-store.ts';
import { LinkButton } from '../design/link-button.tsx';
import report from '../design/report.module.css';
import { FAILURE_WORDS, isCalm } from '../results/outcome-label.tsx';
import { useRun } from './run-store.ts';

/** Tells of the latest run's failure in a pane other than Results. */
export function FailureNote(): ReactNode {
  const failed = useRun(({ outcomes }) => outcomes.find(({ failure }) => failure));
  if (!failed?.failure) return null;
  const { kind, message } = failed.failure;
  return (
    <p role="alert" className={report.warning} data-failed={!isCalm(failed.failure)}>
      <strong>
        {FAILURE_WORDS[kind]} at line {failed.location.line}.
      </strong>{' '}
      {kind === 'error' && `${message.split('\n')[0]} `}
      <LinkButton onClick={() => showPane('results')}>Show in Results</LinkButton>
    </p>
  );
}
