// What the Tests and Checks panes both show.
import { CircleCheck, CircleMinus, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Difference, Piece } from '../../checks/difference.ts';
import type { Verdict } from '../../checks/tests/test-result.ts';
import type { Failure } from '../../engine/api.ts';
import type { Location } from '../../sql/source.ts';
import { LinkButton } from '../design/link-button.tsx';
import { RebuildButton } from '../run/rebuild-button.tsx';
import styles from './verdicts.module.css';

const STATUSES = {
  passed: [CircleCheck, 'Passed'],
  failed: [CircleX, 'Failed'],
  skipped: [CircleMinus, 'Skipped'],
} as const;

export function StatusIcon({ status }: Pick<Verdict, 'status'>): ReactNode {
  const [Icon, label] = STATUSES[status];
  return <Icon role="img" aria-label={label} className={styles.status} data-status={status} />;
}

function Pieces({ pieces }: { readonly pieces: readonly Piece[] }): ReactNode {
  return (
    <code>
      {pieces.map(({ text, differs }, index) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place.
        differs ? <mark key={index}>{text}</mark> : text,
      )}
    </code>
  );
}

export function DifferenceView({
  difference: { labels, lines },
}: {
  readonly difference: Difference;
}): ReactNode {
  return (
    <table className={styles.difference}>
      <thead>
        <tr>
          <th scope="col">{labels[0]}</th>
          <th scope="col">{labels[1]}</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(([left, right], index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines may repeat.
          <tr key={index}>
            <td>
              <Pieces pieces={left} />
            </td>
            <td>
              <Pieces pieces={right} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ErrorViewProps {
  readonly failure: Failure;
  readonly onReveal: (location: Location) => void;
}

export function ErrorView({ failure, onReveal }: ErrorViewProps): ReactNode {
  const { kind, message, hint, location, traceback } = failure;
  const code = traceback.at(-1)?.code;
  return (
    <div className={styles.error}>
      <pre>{message}</pre>
      {hint && <p>{hint}</p>}
      <p>
        <LinkButton onClick={() => onReveal(location)}>
          {location.file}, line {location.line}
        </LinkButton>{' '}
        {code && <code>{code}</code>}
      </p>
      {kind === 'restarted' && <RebuildButton />}
    </div>
  );
}
