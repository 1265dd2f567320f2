// A query and its result, as a condition on one line.
import { isText, type Token, textOf } from '../../../sql/lexer.ts';
import { quoteName } from '../../../sql/quote.ts';
import type { Statement } from '../../../sql/script.ts';
import { listOf, type SqlType, structOf } from '../../../sql/types.ts';
import { type Table, tableRows } from '../../../values/table.ts';
import type { Value } from '../../../values/value.ts';
import { outermost } from './comparison.ts';
import { looseLiteral, textLiteral } from './literals.ts';

const holdsNull = (value: Value): boolean =>
  value === null || (Array.isArray(value) && value.some(holdsNull));

export function equals(expression: string, value: Value, type: SqlType): string {
  if (value === null) return `${expression} IS NULL`;
  return `${expression} ${holdsNull(value) ? 'IS NOT DISTINCT FROM' : '='} ${looseLiteral(value, type)}`;
}

export function givesRows(query: Statement, table: Table): string {
  const { columns, rowCount } = table;
  const rows = [...tableRows(table)];
  if (rowCount === 1 && columns.length === 1)
    return equals(loneCall(query.tokens) ?? `(${oneLine(query.tokens)})`, rows[0]![0]!, columns[0]!.type);
  const names = columnNames(table);
  const row = structOf(columns.map(({ type }, index) => ({ name: names[index]!, type })));
  return equals(rowList(query, table), rowCount === 0 ? null : rows, listOf(row));
}

export function digest(query: Statement, table: Table): string {
  return `md5(${rowList(query, table)}::VARCHAR)`;
}

function rowList({ tokens }: Statement, table: Table): string {
  return `(SELECT list(result) FROM (${oneLine(tokens)}) AS result(${columnNames(table).map(quoteName).join(', ')}))`;
}

/** A name that DuckDB made up, or that stands twice, cannot be relied on. */
function columnNames({ columns }: Table): string[] {
  const taken = new Set(['result']);
  return columns.map(({ name }, index) => {
    let free = /^[\p{L}\p{N}_ ]+$/u.test(name) ? name : `column${index + 1}`;
    while (taken.has(free.toLowerCase())) free += '_';
    taken.add(free.toLowerCase());
    return free;
  });
}

/** The call in `SELECT f(1)` or `SELECT f(1) AS name`. */
function loneCall(tokens: readonly Token[]): string | undefined {
  const call = tokens.slice(1, tokens.at(-2)?.key === 'as' ? -2 : undefined);
  const outer = outermost(call);
  const isCall =
    outer.length === 1 && outer[0] === call[0] && call[1]?.key === '(' && call.at(-1)!.key === ')';
  return tokens[0]!.key === 'select' && isCall && call[0]!.key !== 'distinct' ? oneLine(call) : undefined;
}

function oneLine(tokens: readonly Token[]): string {
  const pieces = tokens.map((token, index) => {
    const gap = index > 0 && tokens[index - 1]!.end < token.start ? ' ' : '';
    return (
      gap + (isText(token) && /[\r\n\u2028\u2029]/.test(token.text) ? textLiteral(textOf(token)) : token.text)
    );
  });
  return pieces.join('');
}
