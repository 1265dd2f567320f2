import type { Failure } from '../../engine/api.ts';
import { failureOf } from '../../engine/failure.ts';
import { type Location, locate } from '../../sql/source.ts';
import type { SqlError } from '../../sql/sql-error.ts';
import type { Difference } from '../difference.ts';
import type { Origin } from '../evaluate.ts';

export interface Verdict {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped, in a sentence. */
  readonly message?: string | undefined;
  readonly difference?: Difference | undefined;
  /** The error that it ran into. */
  readonly failure?: Failure | undefined;
}

export interface TestCase {
  /** Unique in its file, and the same after an edit elsewhere. */
  readonly key: string;
  readonly name: string;
  readonly location: Location;
}

export interface TestResult extends TestCase, Verdict {
  readonly ms: number;
}

/** A file's tests, which run in order. */
export interface Suite {
  readonly tests: readonly (TestCase & { run(): Promise<Verdict> })[];
  /** Each test depends on what those before it did. */
  readonly cumulative: boolean;
}

export const PASSED: Verdict = { status: 'passed' };

export function failed(message: string, more: Pick<Verdict, 'difference' | 'failure'> = {}): Verdict {
  return { status: 'failed', message, ...more };
}

export function malformed(message: string, error: SqlError, { file, span }: Origin): Verdict {
  return failed(message, { failure: failureOf(error, locate(file, error.details.span ?? span)) });
}

export function withKeys<Test extends { readonly name: string }>(
  tests: readonly Test[],
): (Test & { key: string })[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    seen.set(test.name, (seen.get(test.name) ?? 0) + 1);
    return { ...test, key: `${seen.get(test.name)} ${test.name}` };
  });
}

export function countOf(results: readonly Verdict[], status: Verdict['status']): number {
  return results.filter((result) => result.status === status).length;
}

/** Such as `1 failed, 4 passed`. */
export function tally(results: readonly Verdict[]): string {
  return (['failed', 'passed', 'skipped'] as const)
    .filter((status) => countOf(results, status) > 0)
    .map((status) => `${countOf(results, status).toLocaleString('en')} ${status}`)
    .join(', ');
}
