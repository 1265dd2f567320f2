import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import { totalByFunction } from '../../checks/profile/figures.ts';
import type { FunctionProfile } from '../../engine/observation.ts';
import { EmptyState } from '../design/empty-state.tsx';
import { LinkButton } from '../design/link-button.tsx';
import report from '../design/report.module.css';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { revealLocation } from '../editor/editor-store.ts';
import { useFunctionLabel } from '../functions/use-function-label.ts';
import { durationText } from '../results/outcome-label.tsx';
import { RunningNote } from '../results/running-note.tsx';
import { FailureNote } from '../run/failure-note.tsx';
import { useRun } from '../run/run-store.ts';
import styles from './profile.module.css';

const COUNTS = [
  ['rows', 'Rows'],
  ['batches', 'Batches'],
  ['nullInputs', 'NULL in'],
  ['nullResults', 'NULL out'],
  ['errors', 'Errors'],
] as const;

const TIMES = [
  ['coldStartMs', 'Cold start'],
  ['codeMs', 'Your code'],
  ['conversionMs', 'Conversion'],
] as const;

const SQL_NOTE = 'A SQL function becomes part of the query, so it has no profile; Compare can time it.';

const workMs = ({ codeMs, conversionMs }: FunctionProfile): number => codeMs + conversionMs;
const timeText = (ms: number): string => (ms === 0 ? '–' : ms < 1 ? '< 1 ms' : durationText(ms));

/** The latest run's work, by function and then by statement. */
export function ProfileView(): ReactNode {
  const outcomes = useRun((state) => state.outcomes);
  const running = useRun((state) => state.running);
  const labelOf = useFunctionLabel();
  const profiled = outcomes.some(({ profile }) => profile);
  const totals = totalByFunction(outcomes.flatMap(({ profile }) => profile ?? [])).sort(
    (a, b) => workMs(b) - workMs(a),
  );
  if (totals.length === 0)
    return (
      <>
        {profiled && <FailureNote />}
        <div className={report.body}>
          {running ? (
            <RunningNote />
          ) : (
            <EmptyState icon={Gauge} title={profiled ? 'No code was called' : 'Nothing has been profiled'}>
              A profile counts each function’s rows, batches, NULLs and errors, and shows where its time went.{' '}
              {SQL_NOTE}
            </EmptyState>
          )}
        </div>
      </>
    );

  const share = (ms: number): string => `${(100 * ms) / (workMs(totals[0]!) || 1)}%`;
  const section = (key: number, title: ReactNode, profiles: readonly FunctionProfile[]): ReactNode => (
    <tbody key={key}>
      <tr className={styles.section}>
        <th scope="rowgroup" colSpan={COUNTS.length + TIMES.length + 2}>
          <div>{title}</div>
        </th>
      </tr>
      {profiles.map((profile) => (
        <tr key={profile.functionId}>
          <th scope="row">
            <code>{labelOf(profile.functionId, profile.name)}</code>
          </th>
          {COUNTS.map(([count]) => (
            <td key={count} className={report.number}>
              <span className={count === 'errors' && profile.errors > 0 ? report.danger : undefined}>
                {profile[count].toLocaleString('en')}
              </span>
            </td>
          ))}
          {TIMES.map(([time]) => (
            <td key={time} className={report.number}>
              {timeText(profile[time])}
            </td>
          ))}
          <td className={styles.barCell}>
            {workMs(profile) > 0 && (
              <div
                role="img"
                aria-label={`${Math.round((100 * profile.codeMs) / workMs(profile))}% in your code`}
                className={styles.split}
              >
                <span data-time="codeMs" style={{ width: share(profile.codeMs) }} />
                <span data-time="conversionMs" style={{ width: share(profile.conversionMs) }} />
              </div>
            )}
          </td>
        </tr>
      ))}
    </tbody>
  );

  return (
    <>
      <FailureNote />
      <ScrollRegion label="Profile by function and statement">
        <table className={report.table}>
          <thead>
            <tr>
              <th>Function</th>
              {[...COUNTS, ...TIMES].map(([measure, title]) => (
                <th key={measure} className={report.number}>
                  <span className={styles.key} data-time={measure} />
                  {title}
                </th>
              ))}
              <th>Time</th>
            </tr>
          </thead>
          {section(-1, <strong>All statements</strong>, totals)}
          {outcomes.map(({ location, excerpt, ms, profile = [] }, index) => {
            // A definition's only work is its cold start, which the totals show.
            if (!profile.some(({ batches, nullInputs, errors }) => batches + nullInputs + errors > 0))
              return null;
            const title = (
              <>
                <LinkButton onClick={() => revealLocation(location)}>
                  {location.file}, line {location.line}
                </LinkButton>
                <span>{durationText(ms)}</span>
                <code>{excerpt}</code>
              </>
            );
            return section(index, title, profile);
          })}
        </table>
        <p className={report.note}>These figures describe this browser, not the warehouse. {SQL_NOTE}</p>
      </ScrollRegion>
    </>
  );
}
