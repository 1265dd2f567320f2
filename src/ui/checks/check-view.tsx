import { Check, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckResult, EdgeCase, Finding } from '../../checks/properties/check-result.ts';
import { Button, IconButton } from '../design/button.tsx';
import report from '../design/report.module.css';
import { revealLocation } from '../editor/editor-store.ts';
import { DifferenceView, ErrorView, StatusIcon } from '../tests/verdict-view.tsx';
import verdicts from '../tests/verdicts.module.css';
import styles from './checks.module.css';
import { keepTest, useChecks } from './checks-store.ts';

export function CheckView({ result }: { readonly result: CheckResult }): ReactNode {
  const { status, title, message, failure, findings, cases } = result;
  return (
    <li>
      <div className={verdicts.row}>
        <StatusIcon status={status} />
        <p className={styles.summary}>
          <strong>{title}</strong> <span className={report.muted}>{message}</span>
        </p>
      </div>
      {(failure || cases || findings.length > 0) && (
        <div className={verdicts.details}>
          {failure && <ErrorView failure={failure} onReveal={revealLocation} />}
          {findings.map((finding) => (
            <FindingView key={finding.call} finding={finding} />
          ))}
          {cases && <EdgeTable cases={cases} />}
        </div>
      )}
    </li>
  );
}

function FindingView({ finding }: { readonly finding: Finding }): ReactNode {
  const { call, difference, failure, test } = finding;
  const kept = useChecks((state) => test !== undefined && state.kept.has(test));
  return (
    <>
      <div className={styles.finding}>
        <code>{call}</code>
        {test && (
          <Button
            icon={kept ? Check : FlaskConical}
            title={test}
            aria-disabled={kept}
            onClick={() => void keepTest(test)}
          >
            {kept ? 'Kept' : 'Keep as a test'}
          </Button>
        )}
      </div>
      {difference && <DifferenceView difference={difference} />}
      {failure && <ErrorView failure={failure} onReveal={revealLocation} />}
    </>
  );
}

function EdgeTable({ cases }: { readonly cases: readonly EdgeCase[] }): ReactNode {
  const kept = useChecks((state) => state.kept);
  // An aggregate has more checks below, which a long table would push out of sight.
  const open = useChecks(
    (state) => state.checked?.kind !== 'aggregate' && state.checked?.volatility !== 'immutable',
  );
  return (
    <details open={open || cases.some(({ tone }) => tone === 'doubt')}>
      <summary className={styles.toggle}>Inputs and outcomes</summary>
      <table className={`${report.table} ${styles.cases}`}>
        <thead>
          <tr>
            <th scope="col">Input</th>
            <th scope="col">Outcome</th>
            <th scope="col">Keep</th>
          </tr>
        </thead>
        <tbody>
          {cases.map(({ call, outcome, tone, note, test }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two long inputs may be shown alike.
            <tr key={index} data-tone={tone}>
              <td>
                <code>{call}</code>
              </td>
              <td>
                <code>{outcome}</code> {note && <span className={styles.note}>{note}</span>}
              </td>
              <td>
                {test && (
                  <IconButton
                    icon={kept.has(test) ? Check : FlaskConical}
                    label={`Keep ${call} as a test`}
                    title={`-- test: ${test}`}
                    aria-disabled={kept.has(test)}
                    onClick={() => void keepTest(test)}
                  />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
