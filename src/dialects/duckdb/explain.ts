import type { Catalog } from '../../catalog/catalog.ts';
import type { DuckDbError } from '../../compiler/duckdb-error.ts';
import type { Span } from '../../sql/source.ts';
import { didYouMean, SqlError } from '../../sql/sql-error.ts';
import { displayName, withoutMacroMarks } from './function-names.ts';
import { explainZoned } from './time/explain-zoned.ts';

/** Puts one of DuckDB's errors in the user's terms, with no trace of generated SQL. */
export function explainError(error: DuckDbError, span: Span | undefined, catalog: Catalog): SqlError {
  const { category, subject } = error;
  const message = withoutMacroMarks(error.message).trim();
  const explained = (text: string, hint?: string): SqlError => new SqlError(text, { span, hint });

  const zoned = explainZoned(message);
  if (zoned) return explained(zoned.message, zoned.hint);
  const extension = /exists in the (\w+) extension|required extension '(\w+)'/.exec(message);
  if (extension) {
    const name = /name "(.*?)"/.exec(message)?.[1] ?? 'This';
    return explained(
      `${name} needs DuckDB's ${extension[1] ?? extension[2]} extension, which is not available here.`,
    );
  }
  if (subject !== undefined && /Function with name .* does not exist/.test(message)) {
    const name = withoutMacroMarks(subject);
    if (name !== subject)
      return explained(`This uses the function ${name}, which has been dropped or no longer fits the call.`);
    return explained(
      `There is no ${message.startsWith('Table') ? 'table ' : ''}function named ${name}`,
      missingFunctionHint(name, message, catalog),
    );
  }
  if (/^CHECK constraint failed.*udfiddle_/s.test(message))
    return explained(`${category} Error: ${message.replace(/ with expression .*/s, '')}`);
  if (/Lambda functions .* in generated columns/.test(message)) {
    return explained(
      'A generated column cannot use a lambda, or pass a computed value to a JSON or SQL function.',
      'Give that value a generated column of its own.',
    );
  }
  if (category === 'Permission') {
    return explained(
      'SQL can reach only the files in the workspace: not the network, and not this computer.',
    );
  }
  if (/side effects/.test(message)) {
    return explained(
      `${category} Error: ${message}`,
      'A call that has only constant arguments counts too, unless its function is IMMUTABLE.',
    );
  }
  return explained(`${category} Error: ${message}`);
}

function missingFunctionHint(name: string, message: string, catalog: Catalog): string | undefined {
  const [same] = catalog.named(name);
  if (same?.kind === 'table' && !message.startsWith('Table')) {
    return `${name} is a table function. Call it in FROM, as in SELECT * FROM ${displayName(same)}(…).`;
  }
  if (same && same.kind !== 'table' && message.startsWith('Table'))
    return `${name} gives one value. Call it in SELECT.`;
  if (same) return `Did you mean ${displayName(same)}?`;
  const builtIn = /Did you mean "([^"]*)"/.exec(message)?.[1];
  const candidates = catalog.functions.map((entry) => entry.name);
  return didYouMean(
    name,
    builtIn === undefined || builtIn.startsWith('udfiddle_') ? candidates : [...candidates, builtIn],
  );
}
