// Lines up what was expected with what came, and marks where they differ.
import { diffArrays } from 'diff';
import { isNested } from '../sql/types.ts';
import { literalText } from '../values/format.ts';
import { partsOf, reasonOf, withoutTrailingZeros } from './answers.ts';
import type { Answer } from './evaluate.ts';

export interface Piece {
  readonly text: string;
  readonly differs: boolean;
}

/** A side that lacks the line has no pieces. */
export type LinePair = readonly [left: readonly Piece[], right: readonly Piece[]];

export interface Difference {
  readonly labels: readonly [left: string, right: string];
  readonly lines: readonly LinePair[];
}

type Labels = Difference['labels'];

const EXPECTED_ACTUAL: Labels = ['Expected', 'Actual'];
const CONTEXT_LINES = 3;
const MAX_LINES = 100;
const MAX_PIECE_CHARACTERS = 400;
const MAX_EDITS = 1000;
const WORD = /-?\d+(?:\.\d+)?|[\p{L}\p{N}_]+|./gsu;
/** Inside a nested value, a text is marked whole. */
const ITEM = new RegExp(String.raw`'(?:[^'\\]|\\.)*'|${WORD.source}`, WORD.flags);
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u00A0]/gu;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Spells out the characters that could not be seen. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (mark) => ESCAPES[mark] ?? `\\u{${mark.codePointAt(0)!.toString(16)}}`);
}

export function answerDifference(left: Answer, right: Answer, labels = EXPECTED_ACTUAL): Difference {
  const [a, b] = [answerLines(left), answerLines(right)];
  const unit = [left, right].some((answer) => !answer.failure && isNested(answer.type)) ? ITEM : WORD;
  // A DECIMAL's 1.50 is not what sets it apart from 1.5, unless nothing else does.
  const lenient = align(a, b, unit, withoutTrailingZeros);
  return { labels, lines: shortened(lenient.some(differs) ? lenient : align(a, b, unit, String)) };
}

export function lineDifference(expected: readonly string[], actual: readonly string[]): Difference {
  return { labels: EXPECTED_ACTUAL, lines: shortened(align(expected, actual, WORD, String)) };
}

/** Two descriptions that are not meant to be alike, such as `> 3` and `2`. */
export function contrast(expected: string, actual: string): Difference {
  const side = (text: string, differs: boolean): Piece[] => [piece(text, differs)];
  return { labels: EXPECTED_ACTUAL, lines: [[side(expected, false), side(actual, true)]] };
}

/** A list of structs is rows, and has a line for each. */
function answerLines(answer: Answer): string[] {
  if (answer.failure) return [`Error: ${reasonOf(answer.failure)}`];
  const rows = answer.type.kind === 'list' && isNested(answer.type.element) ? partsOf(answer) : [];
  return (rows.length > 0 ? rows : [answer]).map(({ value, type }) => literalText(value, type));
}

const differs = (pair: LinePair): boolean => pair.flat().some((each) => each.differs);

function piece(text: string, differs: boolean): Piece {
  const half = MAX_PIECE_CHARACTERS / 2;
  const cut = text.length > MAX_PIECE_CHARACTERS ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
  return { text: visible(cut.toWellFormed()), differs };
}

interface Run {
  readonly same: boolean;
  readonly sides: readonly [string[], string[]];
}

/** Splits two sequences into runs that are alike and runs that are not. */
function runs(a: readonly string[], b: readonly string[], key: (item: string) => string): Run[] {
  const changes = diffArrays(a.map(key), b.map(key), { maxEditLength: MAX_EDITS });
  if (!changes) return [{ same: false, sides: [[...a], [...b]] }];
  const found: Run[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of changes) {
    const same = !added && !removed;
    if (found.at(-1)?.same !== same) found.push({ same, sides: [[], []] });
    const { sides } = found.at(-1)!;
    for (let step = 0; step < count; step++) {
      if (!added) sides[0].push(a[left++]!);
      if (!removed) sides[1].push(b[right++]!);
    }
  }
  return found;
}

function align(
  a: readonly string[],
  b: readonly string[],
  unit: RegExp,
  key: (word: string) => string,
): LinePair[] {
  const words = (line: string): string[] => line.match(unit) ?? [];
  let marked = 0;
  return runs(a, b, (line) => words(line).map(key).join('')).flatMap(({ same, sides: [left, right] }) =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, index): LinePair => {
      const [x, y] = [left[index], right[index]];
      const whole = (line: string | undefined): Piece[] => (line === undefined ? [] : [piece(line, !same)]);
      if (same || x === undefined || y === undefined || ++marked > MAX_LINES) return [whole(x), whole(y)];
      const parts = runs(words(x), words(y), key);
      const side = (at: 0 | 1): Piece[] =>
        parts.flatMap(({ same, sides }) => (sides[at].length > 0 ? piece(sides[at].join(''), !same) : []));
      return [side(0), side(1)];
    }),
  );
}

/** Keeps the lines that differ, with a few around them. */
function shortened(lines: readonly LinePair[]): LinePair[] {
  const marks = lines.map(differs);
  const kept: LinePair[] = [];
  let left = 0;
  const elide = (): void => {
    const note = [piece(`… ${left.toLocaleString('en')} more`, false)];
    if (left > 0) kept.push([note, note]);
    left = 0;
  };
  for (const [index, line] of lines.entries()) {
    const near = marks.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).includes(true);
    if ((near || lines.length <= 2 * CONTEXT_LINES) && kept.length < MAX_LINES) {
      elide();
      kept.push(line);
    } else left++;
  }
  elide();
  return kept;
}
