// The line that starts a `statement` or `query` record.
import type { Span } from '../../sql/source.ts';
import { SqlError } from '../../sql/sql-error.ts';

export interface Line extends Span {
  readonly text: string;
}

const SORT_MODES = ['nosort', 'rowsort', 'valuesort'] as const;
export type SortMode = (typeof SORT_MODES)[number];

export interface RowsExpectation {
  readonly kind: 'rows';
  readonly sort: SortMode | undefined;
  readonly label: string | undefined;
  /** Unset if the record has no `----`. */
  readonly lines?: readonly string[];
}

export type Expectation =
  | { readonly kind: 'ok' }
  | { readonly kind: 'count'; readonly count: number }
  /** Without a pattern, any error will do. */
  | { readonly kind: 'error'; readonly pattern: RegExp | undefined }
  /** An error's whole text. */
  | { readonly kind: 'message'; readonly text: string }
  | RowsExpectation;

export interface Retry {
  readonly attempts: number;
  readonly backoffMs: number;
}

const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
};
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|sec|s|min|m|h)/g;

export function sortMode(word: string | undefined): SortMode | undefined {
  return SORT_MODES.find((mode) => mode === word);
}

export function parseDuration(text: string, span: Span): number {
  if (text.replace(DURATION_PART, '') !== '')
    throw new SqlError(`${text} is not a duration, such as 500ms or 2s`, { span });
  return [...text.matchAll(DURATION_PART)].reduce(
    (ms, [, count, unit]) => ms + Number(count) * UNIT_MS[unit!]!,
    0,
  );
}

export function parseHeader(header: Line): { expected: Expectation; retry: Retry } {
  const line = header.text.trim();
  // After an error's pattern, these words would be part of it.
  const retry = /^\w+\s+error\s+(?!retry\s)\S/.test(line)
    ? null
    : /\sretry\s+([1-9]\d*)\s+backoff\s+(\S+)$/.exec(line);
  return {
    expected: expectation(line.slice(0, retry?.index).trim(), header),
    retry: { attempts: Number(retry?.[1] ?? 1), backoffMs: retry ? parseDuration(retry[2]!, header) : 0 },
  };
}

function expectation(line: string, span: Span): Expectation {
  const [command, mode, ...rest] = line.split(/\s+/);
  if (mode === 'error')
    return { kind: 'error', pattern: errorPattern(line.replace(/^\w+\s+error\s*/, ''), span) };
  if (command === 'statement') {
    if (mode === 'ok' && rest.length === 0) return { kind: 'ok' };
    if (mode === 'count' && /^\d+$/.test(rest.join(' '))) return { kind: 'count', count: Number(rest[0]) };
    throw new SqlError('After "statement" comes ok, error or count and a number', { span });
  }
  const sort = sortMode(rest[0]);
  const [label, extra] = rest.slice(sort ? 1 : 0);
  if (extra !== undefined || label === 'retry')
    throw new SqlError('After "query" come its types, a sort mode, a label, and retry N backoff TIME', {
      span,
    });
  return { kind: 'rows', sort, label };
}

function errorPattern(source: string, span: Span): RegExp | undefined {
  if (source === '') return undefined;
  // Rust's patterns carry their flags in front.
  const [lead = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  try {
    return new RegExp(source.slice(lead.length), [...new Set(`s${flags}`)].join(''));
  } catch (error) {
    throw new SqlError((error as Error).message, { span });
  }
}
