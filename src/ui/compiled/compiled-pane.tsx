import { Braces, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../design/button.tsx';
import { copyText } from '../design/clipboard.ts';
import { EmptyState } from '../design/empty-state.tsx';
import { SqlCode } from '../design/sql-code.tsx';
import { Place } from '../editor/place.tsx';
import { useRun } from '../run/run-store.ts';
import styles from './compiled-pane.module.css';

export function CompiledPane(): ReactNode {
  const outcomes = useRun((state) => state.outcomes).filter(({ compiled }) => compiled);
  if (outcomes.length === 0)
    return (
      <EmptyState icon={Braces} title="No compiled SQL">
        After a query, this shows what DuckDB was given, with the calls to your functions spelled out.
      </EmptyState>
    );
  return (
    <ol className={styles.statements}>
      {outcomes.map(({ location, compiled }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: outcomes are only ever appended.
        <li key={index} className={styles.statement}>
          <div className={styles.heading}>
            <Place location={location} />
            <IconButton icon={Copy} label="Copy this statement" onClick={() => void copyText(compiled!)} />
          </div>
          <SqlCode sql={compiled!} />
        </li>
      ))}
    </ol>
  );
}

export function CompiledActions(): ReactNode {
  const statements = useRun((state) => state.outcomes).flatMap(({ compiled }) => compiled ?? []);
  if (statements.length < 2) return null;
  const copyAll = (): void => void copyText(statements.map((sql) => `${sql};\n`).join('\n'));
  return (
    <Button variant="quiet" onClick={copyAll}>
      Copy all
    </Button>
  );
}
