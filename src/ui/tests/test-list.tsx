import { Play } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { tally } from '../../checks/tests/test-result.ts';
import type { Location } from '../../sql/source.ts';
import { IconButton } from '../design/button.tsx';
import report from '../design/report.module.css';
import { revealLocation } from '../editor/editor-store.ts';
import { testAgain } from './test-actions.ts';
import { placeNow, type ShownResult } from './tests-store.ts';
import { DifferenceView, ErrorView, StatusIcon } from './verdict-view.tsx';
import styles from './verdicts.module.css';

const MAX_ROWS = 300;

interface FileResultsProps {
  readonly path: string;
  readonly results: readonly ShownResult[];
}

/** Failures come first, since they are what a short pane should show. */
export function FileResults({ path, results }: FileResultsProps): ReactNode {
  const sorted = results.toSorted((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'));
  return (
    <>
      <h2 className={styles.heading}>
        {path} <span>{tally(results)}</span>
      </h2>
      <ul className={styles.list}>
        {sorted.slice(0, MAX_ROWS).map((result, index) => (
          <TestRow
            key={result.key}
            path={path}
            result={result}
            // A script that fails gives all its tests the same failure.
            repeated={result.failure === sorted[index - 1]?.failure}
          />
        ))}
      </ul>
      {sorted.length > MAX_ROWS && (
        <p className={report.note}>Not listed: {tally(sorted.slice(MAX_ROWS))}.</p>
      )}
    </>
  );
}

interface TestRowProps {
  readonly path: string;
  readonly result: ShownResult;
  readonly repeated: boolean;
}

const TestRow = memo(function TestRow({ path, result, repeated }: TestRowProps): ReactNode {
  const { status, name, location, message, difference, failure, files } = result;
  const reveal = (place: Location): void => revealLocation(placeNow(place, files) ?? place);
  return (
    <li>
      <div className={styles.row}>
        <StatusIcon status={status} />
        <button type="button" className={styles.name} title={name} onClick={() => reveal(location)}>
          <code>{name || '(empty)'}</code>
        </button>
        <span className={styles.aside}>
          {location.file === path ? 'line' : `${location.file}, line`} {location.line}
        </span>
        <IconButton
          icon={Play}
          label={`Repeat line ${location.line}`}
          onClick={() => void testAgain([result])}
        />
      </div>
      {message && (
        <div className={styles.details}>
          <p className={report.muted}>{message}</p>
          {difference && <DifferenceView difference={difference} />}
          {failure && !repeated && <ErrorView failure={failure} onReveal={reveal} />}
        </div>
      )}
    </li>
  );
});
