import type { CatalogFunction, FunctionDefinition } from '../../catalog/function-definition.ts';
import type { PlanOptions } from '../../compiler/dialect.ts';
import { quoteName } from '../../sql/quote.ts';

/** DuckDB ignores case in every name, quoted or not. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The overloads that a name means: those in its schema, or else in the default one, or else in `main`. */
export function visibleFunctions(
  name: string,
  schema: string | undefined,
  options: Pick<PlanOptions, 'catalog' | 'schema'>,
): readonly CatalogFunction[] {
  const named = options.catalog.named(name);
  const searchPath = schema === undefined ? [options.schema, 'main'] : [schema];
  const found = searchPath.map((place) => named.filter((entry) => sameName(entry.schema, place)));
  return found.find((overloads) => overloads.length > 0) ?? [];
}

export function displayName({ schema, name }: Pick<FunctionDefinition, 'schema' | 'name'>): string {
  return sameName(schema, 'main') ? name : `${schema}.${name}`;
}

/** The macro that holds a SQL function's body. */
export function macroName({ name, id }: CatalogFunction): string {
  return quoteName(`${name}#udf${id}`);
}

/** Takes the marks that `macroName` adds out of a message or column name. */
export function withoutMacroMarks(text: string): string {
  return text.replace(/#udf\d+/g, '');
}
