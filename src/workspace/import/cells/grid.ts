import { excerpt } from '../reading.ts';
import { looksLikeDate } from './dates.ts';
import { looksLikeNumber } from './numbers.ts';

/** Text as written, which is empty in a blank cell, or a number that a workbook holds as one. */
export type Cell = string | number;
export type Row = readonly Cell[];

/** The cells of a text file or a sheet, before anything is known of their header or types. */
export interface Grid {
  readonly rows: readonly Row[];
  /** Where in the file each row starts, from 1. */
  readonly lines: readonly number[];
  readonly unit: 'line' | 'row';
  /** Unset for a sheet. */
  readonly separator?: string;
}

export const BOOLEAN_TEXT = /^(?:true|false)$/i;
/** What people and programs write for a value that is not there. */
export const MISSING_TEXT = /^(?:n\/?a|null|none|nil|\\N|[-–—?.]|--|#[A-Z/\d]+[!?]?)$/i;

export type CellKind = 'blank' | 'text' | 'boolean' | 'year' | 'number' | 'date';

/** A first impression of one cell, for telling names from data. */
export function kindOf(cell: Cell | undefined): CellKind {
  const text = String(cell ?? '');
  if (text === '') return 'blank';
  if (/^(?:19|20)\d\d$/.test(text)) return 'year';
  if (looksLikeNumber(text)) return 'number';
  if (BOOLEAN_TEXT.test(text)) return 'boolean';
  return looksLikeDate(text) ? 'date' : 'text';
}

export function isTyped(cell: Cell | undefined): boolean {
  const kind = kindOf(cell);
  return kind !== 'blank' && kind !== 'text';
}

/** Whether some rows have numbers, dates or booleans in a column, and no other text. */
export function isTypedColumn(rows: readonly Row[], column: number): boolean {
  const cells = rows
    .map((row) => row[column] ?? '')
    .filter((cell) => cell !== '' && !MISSING_TEXT.test(`${cell}`));
  return cells.length > 0 && cells.every(isTyped);
}

/** How many cells a row has, without the blank ones at its end. */
export function extentOf(row: Row): number {
  let extent = row.length;
  while (extent > 0 && row[extent - 1] === '') extent--;
  return extent;
}

export function filledCells(row: Row): Cell[] {
  return row.filter((cell) => cell !== '');
}

/** Such as `Line 3 (“a, b”)`. */
export function describeRow({ rows, lines, unit }: Grid, index: number): string {
  const text = filledCells(rows[index]!).join(', ');
  return `${unit === 'line' ? 'Line' : 'Row'} ${lines[index]} (${excerpt(text)})`;
}
