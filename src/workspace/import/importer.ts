import type { Importer } from '../../engine/workspace-tables.ts';

/** Reads no format yet, so DuckDB's own CSV reader is used. */
export const importer: Importer = {
  canImport: () => false,
  read: (path) => Promise.reject(new Error(`there is no importer for ${path}`)),
};
