// What every format's reader takes and gives.
import { typeName } from '../../sql/duckdb-types.ts';
import type { SqlType } from '../../sql/types.ts';
import { type Table, tableOfColumns } from '../../values/table.ts';
import type { Value } from '../../values/value.ts';
import type { ImportOptions } from './options.ts';

/** One answer that a user can give: options to add to those of the file. */
export interface Choice {
  readonly label: string;
  readonly options: ImportOptions;
}

/** Something about the table that its user might not expect. */
export interface Note {
  readonly text: string;
  /** Part of the file is left out, or a column lacks its evident type, so this is also logged when the file is queried. */
  readonly important?: boolean;
  readonly choice?: Choice | undefined;
}

/** What a reader finds out on its way. It is worth showing even if the reader then fails. */
export interface Findings {
  /** The options in effect, whether given or worked out. */
  decided: ImportOptions;
  readonly notes: Note[];
  /** Those of a workbook's sheets that hold data. */
  sheets?: readonly string[];
}

export interface Reading {
  readonly options: ImportOptions;
  readonly findings: Findings;
  /** Called often, with how much is done, from 0 to 1. It may throw to end the reading. */
  progress(done: number): void;
}

export type Reader = (bytes: Uint8Array, reading: Reading) => Table | Promise<Table>;

/** Why a file gives no table. With choices, the file is ambiguous rather than broken. */
export class ImportProblem extends Error {
  readonly choices: readonly Choice[];

  constructor(message: string, choices: readonly Choice[] = []) {
    super(message);
    this.choices = choices;
  }
}

export function decide({ findings }: Reading, options: ImportOptions): void {
  findings.decided = { ...findings.decided, ...options };
}

/** How many rows or values a loop handles between calls of `progress`. */
export const PROGRESS_STEP = 8192;

export interface TypedValues {
  readonly type: SqlType;
  readonly values: readonly Value[];
}

export function tableOf(names: readonly string[], columns: readonly TypedValues[]): Table {
  return tableOfColumns(
    columns.map(({ type }, index) => ({ name: names[index]!, type, typeName: typeName(type) })),
    columns.map(({ values }) => values),
  );
}

/** Names that SQL can tell apart, made as DuckDB makes them: `column2` for a blank, `id_1` for a second `id`. */
export function columnNames(written: readonly string[]): string[] {
  const cleaned = written.map((name) => name.replaceAll('\0', '').toWellFormed());
  const reserved = new Set(cleaned.map((name) => name.toLowerCase()));
  const used = new Set<string>();
  return cleaned.map((own, index) => {
    const stem = own || `column${index}`;
    const isTaken = (name: string): boolean =>
      used.has(name.toLowerCase()) || (name !== own && reserved.has(name.toLowerCase()));
    let name = stem;
    for (let copy = 1; isTaken(name); copy++) name = `${stem}_${copy}`;
    used.add(name.toLowerCase());
    return name;
  });
}

/** A piece of the file, short enough for a message. */
export function excerpt(text: string): string {
  const line = text.slice(0, 60).replace(/\s+/g, ' ').trim().toWellFormed();
  return `“${line}${text.length > 60 ? '…' : ''}”`;
}
