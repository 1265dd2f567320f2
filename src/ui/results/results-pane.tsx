import type { ReactNode } from 'react';
import { failureText } from '../../engine/failure.ts';
import { useRun } from '../run/run-store.ts';
import { DataGrid } from './data-grid.tsx';

export function ResultsPane(): ReactNode {
  const outcome = useRun(({ outcomes, selected }) =>
    selected === undefined ? undefined : outcomes[selected],
  );
  if (outcome?.failure) return <pre role="alert">{failureText(outcome.failure)}</pre>;
  return outcome?.rows ? <DataGrid table={outcome.rows} label="Results" /> : <p>{outcome?.summary}</p>;
}
