// Reads sqllogictest files, as sqllogictest-rs does: records apart by blank lines, and results after `----`.
import type { SourceFile, Span } from '../../sql/source.ts';
import { SqlError } from '../../sql/sql-error.ts';

export type Expectation =
  | { readonly kind: 'ok' }
  | { readonly kind: 'count'; readonly count: number }
  /** `pattern` is a regular expression. Without one, any failure will do. */
  | { readonly kind: 'error'; readonly pattern: string }
  | {
      readonly kind: 'rows';
      readonly sort: 'nosort' | 'rowsort' | 'valuesort';
      readonly lines: readonly string[];
    };

export interface SltRecord {
  /** Its first line, which says what is expected. */
  readonly header: Span;
  readonly sql: Span;
  readonly expected: Expectation;
}

interface Line extends Span {
  readonly text: string;
}

export function parseSlt({ text }: SourceFile): SltRecord[] {
  const records: SltRecord[] = [];
  let block: Line[] = [];
  for (const match of `${text}\n\n`.matchAll(/(.*)\r?\n/g)) {
    const line = { text: match[1]!, start: match.index, end: match.index + match[1]!.length };
    if (line.text.trim() !== '') {
      if (block.length > 0 || !line.text.startsWith('#')) block.push(line);
    } else if (block.length > 0) {
      records.push(parseRecord(block));
      block = [];
    }
  }
  return records;
}

function parseRecord([header, ...rest]: readonly Line[]): SltRecord {
  const divider = rest.findIndex((line) => line.text.trim() === '----');
  const sqlLines = divider < 0 ? rest : rest.slice(0, divider);
  const results = divider < 0 ? [] : rest.slice(divider + 1).map((line) => line.text);
  if (sqlLines.length === 0) throw new SqlError('This record has no SQL', { span: header });
  const sql = { start: sqlLines[0]!.start, end: sqlLines.at(-1)!.end };
  return { header: header!, sql, expected: expectation(header!, results) };
}

function expectation(header: Line, lines: readonly string[]): Expectation {
  const [, command, mode, rest = ''] = /^\s*(\S+)\s*(\S*)\s*(.*)/.exec(header.text)!;
  if ((command === 'statement' || command === 'query') && mode === 'error')
    return { kind: 'error', pattern: rest.trim() };
  if (command === 'statement' && mode === 'ok') return { kind: 'ok' };
  if (command === 'statement' && mode === 'count') return { kind: 'count', count: Number(rest) };
  if (command !== 'query')
    throw new SqlError(`A record cannot start with "${header.text}"`, { span: header });
  const sort = /\b(?:rowsort|valuesort)\b/.exec(header.text)?.[0] as 'rowsort' | 'valuesort' | undefined;
  return { kind: 'rows', sort: sort ?? 'nosort', lines };
}
