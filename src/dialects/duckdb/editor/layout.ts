import { tokenize } from '../../../sql/lexer.ts';
import { type Statement, statementText } from '../../../sql/script.ts';
import { nestingChange } from '../../../sql/token-cursor.ts';
import { declaration } from './declaration.ts';

const CLAUSES = 'state returns language handler strict volatile immutable imports packages comment as'.split(
  ' ',
);

export async function layOut(statement: Statement): Promise<string> {
  if (declaration(statement)?.body) return layOutFunction(statement);
  const { formatSql } = await import('./sql-formatter.ts');
  return formatSql(statementText(statement));
}

/** A line for each clause. The formatter does not know this grammar. */
function layOutFunction(statement: Statement): string {
  const tokens = tokenize(statement.file.text, statement);
  if (tokens.some(({ kind }) => kind === 'comment')) return statementText(statement);
  let depth = 0;
  let named = false;
  const pieces = tokens.map((token, index) => {
    const before = tokens[index - 1];
    const startsClause = named && depth === 0 && CLAUSES.includes(token.key);
    depth += nestingChange(token);
    named ||= token.key === '(';
    if (!before) return token.text;
    if (startsClause) return `\n${token.text}`;
    if (['(', '[', '.'].includes(before.key) || [')', ']', ',', '.'].includes(token.key)) return token.text;
    const spaced = before.end < token.start || [before.key, token.key].includes('=') || before.key === ',';
    return spaced ? ` ${token.text}` : token.text;
  });
  return pieces.join('');
}
