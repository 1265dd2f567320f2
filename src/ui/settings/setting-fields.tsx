import type { ReactNode } from 'react';
import { MAX_TUNING } from '../../engine/observation.ts';
import { typedNumber } from '../design/typed-number.ts';
import {
  DEFAULT_SETTINGS,
  isTimeout,
  isTuning,
  MAX_TIMEOUT_SECONDS,
  type Settings,
} from './settings-store.ts';

/** A field of the Settings dialog. Left empty, it takes its default. */
export interface SettingField {
  readonly key: keyof Settings;
  readonly label: string;
  readonly inputMode: 'url' | 'numeric' | 'decimal';
  readonly placeholder: string;
  readonly help: ReactNode;
  problem(text: string): string | undefined;
  read(text: string): Settings[keyof Settings];
}

function indexProblem(text: string): string | undefined {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    return 'Give a whole URL that starts with https:// or http://.';
  const { username, password } = new URL(text);
  return username || password
    ? 'A browser cannot fetch a URL that holds a user name or password.'
    : undefined;
}

function tuningField(key: 'batchSize' | 'concurrency', label: string, help: string): SettingField {
  return {
    key,
    label,
    inputMode: 'numeric',
    placeholder: String(DEFAULT_SETTINGS[key]),
    help: `${help} It changes speed, not results.`,
    problem: (text) =>
      isTuning(typedNumber(text))
        ? undefined
        : `Give a whole number from 1 to ${MAX_TUNING.toLocaleString('en')}.`,
    read: typedNumber,
  };
}

export const SETTING_FIELDS: readonly SettingField[] = [
  {
    key: 'timeoutSeconds',
    label: 'Statement timeout, in seconds',
    inputMode: 'decimal',
    placeholder: 'None',
    help: 'A statement that takes longer is ended. Starting a runtime does not count.',
    problem: (text) =>
      isTimeout(typedNumber(text))
        ? undefined
        : `Give a number above 0 and up to ${MAX_TIMEOUT_SECONDS.toLocaleString('en')}, or leave it empty.`,
    read: typedNumber,
  },
  tuningField('batchSize', 'Batch size, in rows', 'The most rows sent to a function at once.'),
  tuningField('concurrency', 'Concurrency', 'The most asynchronous calls that wait at once.'),
  {
    key: 'packageIndex',
    label: 'Python package index',
    inputMode: 'url',
    placeholder: 'https://example.com/simple/',
    help: (
      <>
        Where <code>PACKAGES</code> come from. Leave it empty for Pyodide’s distribution and PyPI. You are
        asked before anything is downloaded.
      </>
    ),
    problem: indexProblem,
    read: (text) => text,
  },
];
