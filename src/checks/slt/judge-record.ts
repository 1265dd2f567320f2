import { md5 } from '@noble/hashes/legacy';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import type { TestSupport } from '../../compiler/test-support.ts';
import type { Outcome } from '../../engine/api.ts';
import { failureText } from '../../engine/failure.ts';
import { tableRows } from '../../values/table.ts';
import { contrast, lineDifference } from '../difference.ts';
import { failed, PASSED, type Verdict } from '../tests/test-result.ts';
import type { Expectation, RowsExpectation, SortMode } from './record-header.ts';

/** What earlier records have left for later ones. */
export interface SltState {
  readonly testing: TestSupport;
  readonly defaultSort: SortMode;
  /** The result of the first query with each label. */
  readonly labelled: Map<string, readonly string[]>;
}

const HASHED = /^\d+ values hashing to [\da-f]{32}$/;
const IGNORED = '<slt:ignore>';

export function judgeRecord(expected: Expectation, outcome: Outcome, state: SltState): Verdict {
  const { failure, rows, summary = '' } = outcome;
  if (failure && failure.kind !== 'error') return failed('It did not finish.', { failure });
  if (expected.kind === 'error' || expected.kind === 'message') {
    if (!failure) return failed('It did not fail.');
    const difference =
      expected.kind === 'error'
        ? expected.pattern?.test(failureText(failure)) === false &&
          contrast(`an error like ${expected.pattern.source}`, failure.message)
        : expected.text.trim() !== failure.message.trim() &&
          lineDifference(expected.text.trim().split('\n'), failure.message.trim().split('\n'));
    return difference ? failed('It failed with another message.', { difference, failure }) : PASSED;
  }
  if (failure) return failed('It raised an error.', { failure });
  if (expected.kind === 'rows') return judgeRows(expected, outcome, state);
  if (expected.kind === 'ok') return PASSED;
  const count = rows?.rowCount ?? Number(/([\d,]+) rows?$/.exec(summary)?.[1]?.replaceAll(',', '') ?? 0);
  if (count === expected.count) return PASSED;
  return failed('The number of rows differs.', {
    difference: contrast(String(expected.count), String(count)),
  });
}

const squeeze = (line: string): string => line.trim().replace(/\s+/g, ' ');

/** Cell by cell, in the order of UTF-8, on which a hash depends. */
function compareRows(a: readonly string[], b: readonly string[]): number {
  const column = a.findIndex((cell, index) => cell !== b[index]);
  if (column < 0) return 0;
  const [x, y] = [a[column]!, b[column]!];
  let at = 0;
  while (x[at] === y[at]) at++;
  return (x.codePointAt(at) ?? -1) - (y.codePointAt(at) ?? -1);
}

function judgeRows(expectation: RowsExpectation, { rows: table }: Outcome, state: SltState): Verdict {
  const { sort = state.defaultSort, label, lines } = expectation;
  let rows = table
    ? Array.from(tableRows(table), (row) =>
        row.map((value, index) => state.testing.sltText(value, table.columns[index]!.type)),
      )
    : [];
  if (sort === 'valuesort') rows = rows.flat().map((value) => [value]);
  if (sort !== 'nosort') rows.sort(compareRows);
  const values = rows.flat();
  let actual = rows.map((row) => squeeze(row.join(' ')));

  const earlier = label === undefined ? undefined : state.labelled.get(label);
  if (label !== undefined && !earlier) state.labelled.set(label, actual);
  let expected = lines?.map(squeeze) ?? (label === undefined ? [] : [...(earlier ?? actual)]);
  if (expected.length === 1 && HASHED.test(expected[0]!)) {
    const hash = md5(utf8ToBytes(values.map((value) => `${value}\n`).join('')));
    actual = [`${values.length} values hashing to ${bytesToHex(hash)}`];
  } else if (expected.length === values.length && values.length > rows.length) actual = values.map(squeeze);
  else if (sort !== 'nosort' && !expected.some((line) => line.includes(IGNORED))) {
    actual = actual.toSorted();
    expected = expected.toSorted();
  }
  const same = expected.some((line) => line.includes(IGNORED))
    ? matchesAround(expected.join('\n').split(IGNORED), actual.join('\n'))
    : expected.length === actual.length && expected.every((line, index) => line === actual[index]);
  return same ? PASSED : failed('The rows differ.', { difference: lineDifference(expected, actual) });
}

/** Whether a text is these fragments, with anything between them. */
function matchesAround(fragments: readonly string[], text: string): boolean {
  let at = 0;
  for (const fragment of fragments) {
    at = text.indexOf(fragment, at);
    if (at < 0) return false;
    at += fragment.length;
  }
  return text.startsWith(fragments[0]!) && text.endsWith(fragments.at(-1)!);
}
