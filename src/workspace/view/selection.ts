import type { Table } from '../../values/table.ts';

export const HEADER_ROW = -1;

export interface CellPlace {
  readonly row: number;
  readonly column: number;
}

/** The rectangle between two cells. The keyboard moves `focus`. */
export interface Selection {
  readonly anchor: CellPlace;
  readonly focus: CellPlace;
}

/** Both ends are included. */
export interface CellRange {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export function rangeOf({ anchor, focus }: Selection): CellRange {
  return {
    top: Math.min(anchor.row, focus.row),
    bottom: Math.max(anchor.row, focus.row),
    left: Math.min(anchor.column, focus.column),
    right: Math.max(anchor.column, focus.column),
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function clampPlace({ row, column }: CellPlace, table: Table): CellPlace {
  return {
    row: clamp(row, HEADER_ROW, table.rowCount - 1),
    column: clamp(column, 0, table.columns.length - 1),
  };
}

/** Where a key takes the focus, if it is one that moves it. `far` is Ctrl or ⌘. */
export function placeAfterKey(
  from: CellPlace,
  key: string,
  far: boolean,
  pageRows: number,
): CellPlace | undefined {
  const { row, column } = from;
  const top = Math.min(row, 0);
  const moves: Record<string, [row: number, column: number]> = {
    ArrowUp: [far ? top : row - 1, column],
    ArrowDown: [far ? Infinity : row + 1, column],
    ArrowLeft: [row, far ? 0 : column - 1],
    ArrowRight: [row, far ? Infinity : column + 1],
    PageUp: [Math.max(top, row - pageRows), column],
    PageDown: [row + pageRows, column],
    Home: [far ? 0 : row, 0],
    End: [far ? Infinity : row, Infinity],
  };
  const move = moves[key];
  return move && { row: move[0], column: move[1] };
}

/** The selected cells. A selected header stands for its whole column. */
export function selectedTable(table: Table, selection: Selection): Table {
  const { top, bottom, left, right } = rangeOf(selection);
  const first = Math.max(top, 0);
  return {
    columns: table.columns.slice(left, right + 1),
    rowCount: bottom === HEADER_ROW ? table.rowCount : bottom - first + 1,
    value: (row, column) => table.value(first + row, left + column),
  };
}
