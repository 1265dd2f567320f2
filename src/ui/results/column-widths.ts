import stringWidth from 'string-width';
import type { Table } from '../../values/table.ts';
import { cellText } from '../../workspace/view/cell-text.ts';

export const MIN_WIDTH = 56;
export const INITIAL_WIDTH_LIMIT = 440;
export const MAX_WIDTH = 2400;

/** The code font is monospaced, so text is measured by counting. Some systems round its 7.2 px up. */
const CHARACTER_WIDTH = 7.5;
const CELL_PADDING = 20;
const HEADER_CONTROLS = 36;
const TYPE_CHARACTERS = 20;
const SAMPLE_ROWS = 60;

/** Fits the header, the rows from `firstRow` on, and the last row, which often has the longest number. */
export function fitWidth(table: Table, column: number, firstRow = 0): number {
  const { name, type, typeName } = table.columns[column]!;
  const rows = Array.from(
    { length: Math.min(SAMPLE_ROWS, table.rowCount - firstRow) },
    (_, index) => firstRow + index,
  );
  if (table.rowCount > 0) rows.push(table.rowCount - 1);
  const lengths = rows.map((row) => {
    const text = cellText(table.value(row, column), type, MAX_WIDTH / CHARACTER_WIDTH);
    return stringWidth(text.replace(/\p{Cc}/gu, '  '));
  });
  const header = Math.max(stringWidth(name), Math.min(typeName.length, TYPE_CHARACTERS) - 2);
  const widest = Math.max(header * CHARACTER_WIDTH + HEADER_CONTROLS, Math.max(...lengths) * CHARACTER_WIDTH);
  return Math.ceil(widest + CELL_PADDING);
}

export function rowNumberWidth(rowCount: number): number {
  return Math.ceil(Math.max(2, String(rowCount).length) * CHARACTER_WIDTH + CELL_PADDING);
}
