import type { Dialect } from '../compiler/dialect.ts';

export interface DialectEntry {
  readonly name: string;
  readonly label: string;
  load(): Promise<Dialect>;
}

/** Each dialect is loaded when first used. */
export const DIALECTS: readonly DialectEntry[] = [
  { name: 'duckdb', label: 'DuckDB', load: async () => (await import('./duckdb/dialect.ts')).duckdb },
];

export const DEFAULT_DIALECT = 'duckdb';

export function findDialect(name: string): DialectEntry | undefined {
  return DIALECTS.find((entry) => entry.name === name);
}

export async function loadDialect(name: string): Promise<Dialect> {
  const entry = findDialect(name);
  if (!entry) throw new Error(`There is no dialect named ${name}`);
  return entry.load();
}
