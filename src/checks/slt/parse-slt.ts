// Reads sqllogictest files, as sqllogictest-rs does: records apart by blank lines, and results after `----`.
import type { Dialect } from '../../compiler/dialect.ts';
import type { SourceFile, Span } from '../../sql/source.ts';
import { SqlError } from '../../sql/sql-error.ts';
import {
  type Expectation,
  type Line,
  parseDuration,
  parseHeader,
  type Retry,
  type SortMode,
  sortMode,
} from './record-header.ts';

export interface SqlRecord {
  readonly kind: 'sql';
  /** The file with the record's `#` comments blanked out. */
  readonly file: SourceFile;
  readonly sql: Span;
  readonly expected: Expectation;
  readonly retry: Retry;
}

/** `header` is its first line. `skip` says why a condition rules it out. */
export type SltRecord = { readonly header: Line; readonly skip?: string | undefined } & (
  | SqlRecord
  | { readonly kind: 'include'; readonly pattern: string }
  | { readonly kind: 'sleep'; readonly ms: number }
  | { readonly kind: 'subtest'; readonly name: string }
  | { readonly kind: 'sortmode'; readonly sort: SortMode }
  | { readonly kind: 'substitution'; readonly on: boolean }
  | { readonly kind: 'halt' | 'refused' }
);

const RECORD_START =
  /^(?:#|(?:statement|query|skipif|onlyif|include|halt|control|hash-threshold|subtest|sleep|system|connection)\b)/;
const NEVER_RUN = new Map([
  ['system', 'Shell commands are never run.'],
  ['let', 'Variables are not supported.'],
]);

class Lines {
  readonly #lines: Line[];
  #next = 0;

  constructor(text: string) {
    this.#lines = Array.from(text.matchAll(/\uFEFF?([^\r\n]*)(?:\r\n?|\n|$)/g), (match) => {
      const start = match.index + Number(match[0].startsWith('\uFEFF'));
      return { text: match[1]!, start, end: start + match[1]!.length };
    });
  }

  take(): Line | undefined {
    return this.#lines[this.#next++];
  }

  /** Takes lines up to a blank one or, if asked, a `----`. A line of spaces is blank only before another record. */
  block(stopAtDivider: boolean): { lines: Line[]; divided: boolean } {
    const lines: Line[] = [];
    for (let line = this.take(); line?.text; line = this.take()) {
      if (stopAtDivider && line.text.trimEnd() === '----') return { lines, divided: true };
      if (line.text.trim() === '' && RECORD_START.test(this.#lines[this.#next]?.text ?? '#')) break;
      lines.push(line);
    }
    return { lines, divided: false };
  }

  /** Takes text that may hold blank lines: it ends at two in a row, or at one before another record. */
  message(): string {
    const blocks = [this.block(false).lines];
    while (this.#lines[this.#next]?.text && !RECORD_START.test(this.#lines[this.#next]!.text))
      blocks.push(this.block(false).lines);
    return blocks.map((lines) => lines.map(({ text }) => text).join('\n')).join('\n\n');
  }
}

/** Throws a `SqlError` at the first malformed line. */
export function parseSlt(file: SourceFile, dialect: Dialect): SltRecord[] {
  const lines = new Lines(file.text);
  const records: SltRecord[] = [];
  let skip: string | undefined;
  for (let header = lines.take(); header; header = lines.take()) {
    if (/^\s*(?:#|--\s|$)/.test(header.text)) continue;
    const [word = '', argument = '', ...rest] = header.text.replace(/\s#.*/, '').trim().split(/\s+/);
    const line = [word, argument, ...rest].join(' ').trim();
    const takesOne = argument !== '' && rest.length === 0;
    const add = (record: SltRecord): void => {
      records.push({ ...record, skip });
      skip = undefined;
    };

    if (word === 'statement' || word === 'query') add({ header, ...sqlRecord(file, header, lines, dialect) });
    else if ((word === 'skipif' || word === 'onlyif') && takesOne) {
      if (dialect.testing.sltLabels.includes(argument) === (word === 'skipif'))
        skip = `Ruled out by ${line}.`;
    } else if (word === 'connection' && takesOne) {
      if (argument !== 'default') skip = `There is only one connection, and this asks for ${argument}.`;
    } else if (NEVER_RUN.has(word)) {
      if (lines.block(true).divided) lines.message();
      skip = NEVER_RUN.get(word);
      add({ header, kind: 'refused' });
    } else if (line === 'halt') add({ header, kind: 'halt' });
    else if (word === 'include' && takesOne) add({ header, kind: 'include', pattern: argument });
    else if (word === 'sleep' && takesOne)
      add({ header, kind: 'sleep', ms: parseDuration(argument, header) });
    else if (word === 'subtest' && takesOne) records.push({ header, kind: 'subtest', name: argument });
    else if (line === `control sortmode ${sortMode(rest[0])}`)
      records.push({ header, kind: 'sortmode', sort: sortMode(rest[0])! });
    else if (/^control substitution (?:on|off)$/.test(line))
      records.push({ header, kind: 'substitution', on: rest[0] === 'on' });
    // Each record's own results show whether they are a hash, rows or single values.
    else if (!/^(?:hash-threshold \d+|control resultmode (?:row|value)wise)$/.test(line)) {
      throw new SqlError(`A record cannot start with "${header.text.trim().slice(0, 80)}"`, {
        span: header,
        hint: 'A blank line ends a record, even inside a function body.',
      });
    }
  }
  return records;
}

function sqlRecord(file: SourceFile, header: Line, lines: Lines, dialect: Dialect): SqlRecord {
  const { lines: sqlLines, divided } = lines.block(true);
  const sql = { start: sqlLines[0]?.start ?? header.end, end: sqlLines.at(-1)?.end ?? header.end };
  let { text } = file;
  for (const { start, end } of sqlLines.filter((line) => /^#(?!\d)/.test(line.text))) {
    // Inside a body or a string, the line is not ours.
    const before = dialect.parseScript({ ...file, text }, { start: sql.start, end: start }).statements;
    if (before.at(-1)?.tokens.at(-1)?.kind !== 'unterminated')
      text = text.slice(0, start) + ' '.repeat(end - start) + text.slice(end);
  }
  if (text.slice(sql.start, sql.end).trim() === '')
    throw new SqlError('This record has no SQL', { span: header });

  const { expected, retry } = parseHeader(header);
  const record = { kind: 'sql', file: text === file.text ? file : { ...file, text }, sql, retry } as const;
  if (!divided) return { ...record, expected };
  if (expected.kind === 'rows')
    return { ...record, expected: { ...expected, lines: lines.block(false).lines.map((line) => line.text) } };
  if (expected.kind === 'error' && !expected.pattern)
    return { ...record, expected: { kind: 'message', text: lines.message() } };
  const problem =
    expected.kind === 'error' ? 'gives its error twice' : 'is a statement, so it cannot have results';
  throw new SqlError(`This record ${problem}`, { span: header });
}
