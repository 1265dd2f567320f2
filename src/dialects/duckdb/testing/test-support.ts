import type { FunctionDefinition } from '../../../catalog/function-definition.ts';
import { commaList, sql } from '../../../compiler/sql-text.ts';
import type { Input, TestSupport } from '../../../compiler/test-support.ts';
import { typeName } from '../../../sql/duckdb-types.ts';
import { isText, textOf, tokenize } from '../../../sql/lexer.ts';
import { quoteName, quoteText } from '../../../sql/quote.ts';
import { displayText } from '../../../values/format.ts';
import type { Value } from '../../../values/value.ts';
import { findComparison, selectComparison } from './comparison.ts';
import { typedLiteral } from './literals.ts';
import { digest, equals, givesRows } from './result-sql.ts';

const MAX_TABLE_ROWS = 1000;

export const testSupport: TestSupport = {
  sltLabels: ['duckdb'],
  sltText: (value, type) => displayText(value, type) || '(empty)',
  findComparison,
  selectValue: (expression) => sql`SELECT (${expression})`,
  selectComparison,
  selectArguments(values, types, source) {
    const columns = values.map((value, index) =>
      types ? sql`CAST(${value} AS ${typeName(types[index]!)})` : value,
    );
    return sql`SELECT ${commaList(['0', ...columns])} ${source}`;
  },
  selectCalls(definition, rows) {
    const names = columnsFor(definition);
    const values = rows.map((row, index) => `(${[index, ...literals(definition, row)].join(', ')})`);
    const source = `(VALUES ${values.join(', ')}) AS input(${['n', ...names].join(', ')})`;
    return `SELECT ${invoke(definition, names)} FROM ${source} ORDER BY n`;
  },
  call(definition, input) {
    if (definition.kind === 'aggregate') return `(SELECT ${aggregateOver(definition, input)})`;
    const call = invoke(definition, literals(definition, input[0]!));
    if (definition.kind === 'scalar') return call;
    return `(SELECT list("#row" ORDER BY "#row") FROM (FROM ${call} LIMIT ${MAX_TABLE_ROWS}) AS "#row")`;
  },
  aggregateOver,
  equals,
  givesRows,
  digest,
  quote: quoteText,
  raises({ body }, message) {
    if (body.kind !== 'inline' || !message.startsWith('Invalid Input Error: ')) return false;
    const tokens = tokenize(body.text);
    return tokens.some(({ key }, index) => {
      const text = key === 'error' && tokens[index + 1]?.key === '(' && tokens.slice(index).find(isText);
      // The message may be built from a pattern, so only its start is known.
      return text && message.includes(textOf(text).split(/[{%]/)[0]!);
    });
  },
};

function literals({ parameters }: FunctionDefinition, row: readonly Value[]): string[] {
  return parameters.map(({ type }, index) => typedLiteral(row[index] ?? null, type));
}

function columnsFor({ parameters }: FunctionDefinition): string[] {
  return parameters.map((_, index) => (parameters.length === 1 ? 'x' : `x${index + 1}`));
}

function invoke({ schema, name }: FunctionDefinition, args: readonly string[]): string {
  const path = schema === 'main' ? [name] : [schema, name];
  return `${path.map((part) => (/^[a-z_]\w*$/i.test(part) ? part : quoteName(part))).join('.')}(${args.join(', ')})`;
}

function aggregateOver(definition: FunctionDefinition, input: Input): string {
  const names = columnsFor(definition);
  const call = invoke(definition, names);
  if (names.length === 0) return `${call} FROM range(${input.length})`;
  const rows = (input.length > 0 ? input : [[]]).map((row) => `(${literals(definition, row).join(', ')})`);
  return `${call} FROM (VALUES ${rows.join(', ')}) AS input(${names.join(', ')})${input.length > 0 ? '' : ' WHERE false'}`;
}
