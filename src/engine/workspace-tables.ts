import { bridgeCall, cast } from '../compiler/bridge-sql.ts';
import type { WorkspaceTables } from '../compiler/dialect.ts';
import { commaList, renderSql, sql } from '../compiler/sql-text.ts';
import { type Files, pathParts, resolvePath } from '../host/files.ts';
import { messageOf } from '../host/host.ts';
import { quoteName, quotePath } from '../sql/quote.ts';
import { SqlError } from '../sql/sql-error.ts';
import { INTEGER } from '../sql/types.ts';
import type { Table } from '../values/table.ts';
import type { Bridge } from './bridge/bridge.ts';
import { type Database, MOUNT_POINT } from './duckdb/database.ts';

/** Reads data files. */
export interface Importer {
  canImport(path: string): boolean;
  /** Throws an error whose message says what is wrong with the file. */
  read(path: string, bytes: Uint8Array): Promise<Table>;
}

/** The schema that holds imported files. It is not one of the user's. */
export const IMPORT_SCHEMA = 'udfiddle_files';

/** Brings workspace files into DuckDB, and keeps them current. */
export class FileTables implements WorkspaceTables {
  readonly #database: Database;
  readonly #bridge: Bridge;
  readonly #files: Files;
  readonly #importer: Importer;
  readonly #mounted = new Map<string, string | undefined>();
  readonly #imported = new Map<string, { table: string; version: string | undefined }>();

  constructor(database: Database, bridge: Bridge, files: Files, importer: Importer) {
    this.#database = database;
    this.#bridge = bridge;
    this.#files = files;
    this.#importer = importer;
  }

  async find(reference: string): Promise<string[]> {
    const path = await resolvePath(this.#files, reference);
    if (path !== undefined) return [path];
    return /[*?[]/.test(reference) ? this.#files.glob(pathParts(reference).join('/')) : [];
  }

  canImport(path: string): boolean {
    return this.#importer.canImport(path);
  }

  mountPath(path: string): string {
    return MOUNT_POINT + path;
  }

  async mount(path: string): Promise<string> {
    const version = await this.#files.version(path);
    if (this.#mounted.get(path) !== version) this.#database.mount(path, await this.#read(path));
    this.#mounted.set(path, version);
    return this.mountPath(path);
  }

  async importTable(path: string): Promise<string> {
    const version = await this.#files.version(path);
    // Numbered, since DuckDB would take two paths that differ only in case for one name.
    const known = this.#imported.get(path) ?? {
      table: quotePath('memory', IMPORT_SCHEMA, `${path} #${this.#imported.size + 1}`),
      version: undefined,
    };
    this.#imported.set(path, known);
    if (known.version !== version) {
      const bytes = await this.#read(path);
      const table = await this.#importer.read(path, bytes).catch((error) => {
        throw new SqlError(`${path} cannot be read: ${messageOf(error)}`);
      });
      this.#load(known.table, table);
      known.version = version;
    }
    return known.table;
  }

  /** Saves in the workspace what a statement wrote to `mountPath`. */
  async save(path: string): Promise<void> {
    const bytes = this.#database.readMounted(path);
    this.#database.unmount(path);
    this.#mounted.delete(path);
    await this.#files.write(path, bytes).catch((error) => {
      throw new SqlError(`${path} cannot be written: ${messageOf(error)}`);
    });
  }

  /** Views and functions outlive the statement that first read a file, and must not go on seeing old rows. */
  async refresh(): Promise<void> {
    for (const [path, version] of this.#mounted) {
      const current = await this.#files.version(path);
      if (current === version) continue;
      if (current !== undefined) await this.mount(path);
      else {
        this.#database.unmount(path);
        this.#mounted.delete(path);
      }
    }
    for (const [path, known] of this.#imported) {
      if ((await this.#files.version(path)) === known.version) continue;
      // A statement that needs the table reports why it is missing.
      await this.importTable(path).catch((error) => {
        if (!(error instanceof SqlError)) throw error;
        this.#database.succeeds(`DROP TABLE IF EXISTS ${known.table}`);
        known.version = undefined;
      });
    }
  }

  /** After a rollback, which may have undone an import. */
  invalidate(): void {
    for (const known of this.#imported.values()) known.version = undefined;
  }

  #read(path: string): Promise<Uint8Array> {
    return this.#files.read(path).catch((error) => {
      throw new SqlError(`${path} cannot be read: ${messageOf(error)}`);
    });
  }

  #load(name: string, table: Table): void {
    const columns = table.columns.map(({ name, type }, id) => {
      const value = bridgeCall({ op: 'load', id, inputs: [cast('"#row"', INTEGER)], returns: type });
      return sql`${value} AS ${quoteName(name)}`;
    });
    const rows = sql`SELECT ${commaList(columns)} FROM system.main.range(${table.rowCount}) AS "#rows"("#row")`;
    this.#bridge.loading = table;
    try {
      this.#database.run(`CREATE SCHEMA IF NOT EXISTS memory.${IMPORT_SCHEMA}`);
      this.#database.run(`CREATE OR REPLACE TABLE ${name} AS ${renderSql(rows).text}`);
    } finally {
      this.#bridge.loading = undefined;
    }
  }
}
