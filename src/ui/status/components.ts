import { LANGUAGE_LABELS } from '../../catalog/function-definition.ts';
import type { ComponentName, ComponentStatus } from '../../engine/api.ts';
import { useStatuses } from '../run/engine.ts';

export interface Component {
  readonly name: ComponentName;
  readonly label: string;
  readonly status: ComponentStatus;
}

/** DuckDB and each runtime. */
export function useComponents(): Component[] {
  const statuses = Object.entries(useStatuses()) as [ComponentName, ComponentStatus][];
  return statuses.map(([name, status]) => ({
    name,
    label: name === 'duckdb' ? 'DuckDB' : LANGUAGE_LABELS[name],
    status,
  }));
}

export function percentText(progress: number): string {
  return `${Math.floor(progress * 100)}%`;
}
