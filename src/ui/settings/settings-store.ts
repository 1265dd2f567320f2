import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { RunSettings } from '../../engine/api.ts';
import { DEFAULT_TUNING, MAX_TUNING } from '../../engine/observation.ts';
import { preferenceStorage } from '../design/preferences.ts';

/** These belong to the browser. No workspace or link carries them. */
export interface Settings {
  /** Unset, Python packages come from Pyodide's distribution and PyPI. */
  readonly packageIndex: string | undefined;
  readonly batchSize: number;
  readonly concurrency: number;
  readonly timeoutSeconds: number | undefined;
  /** For traced runs only. It is small, so that a few rows are enough to show a merge. */
  readonly tracedRowsPerState: number;
}

export const DEFAULT_SETTINGS: Settings = {
  packageIndex: undefined,
  batchSize: DEFAULT_TUNING.batchSize,
  concurrency: DEFAULT_TUNING.concurrency,
  timeoutSeconds: undefined,
  tracedRowsPerState: 2,
};

export const MAX_TIMEOUT_SECONDS = 86_400;

export const isTuning = (value: unknown): boolean =>
  typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_TUNING;

export const isTimeout = (value: unknown): boolean =>
  typeof value === 'number' && value > 0 && value <= MAX_TIMEOUT_SECONDS;

const IS_VALID: Readonly<Record<keyof Settings, (value: unknown) => boolean>> = {
  packageIndex: (value) => typeof value === 'string',
  batchSize: isTuning,
  concurrency: isTuning,
  timeoutSeconds: isTimeout,
  tracedRowsPerState: isTuning,
};

/** A stored value that is out of range gives way to the default. */
function fromStorage(stored: unknown): Settings {
  const values: Record<string, unknown> = Object(stored);
  const valid = Object.entries(IS_VALID).filter(([key, isValid]) => isValid(values[key]));
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(valid.map(([key]) => [key, values[key]])) };
}

export const useSettings = create<Settings>()(
  persist((): Settings => DEFAULT_SETTINGS, {
    name: 'udfiddle-settings',
    storage: preferenceStorage(),
    merge: fromStorage,
  }),
);

/** The page's engine asks this at every run, whoever started it. */
export function runSettings(): RunSettings {
  const { batchSize, concurrency, timeoutSeconds } = useSettings.getState();
  return { timeoutSeconds, tuning: { batchSize, concurrency } };
}
