// Finds where a grid's table starts, and whether its first row holds names.
import { ImportProblem } from '../reading.ts';
import {
  describeRow,
  extentOf,
  filledCells,
  type Grid,
  isTyped,
  isTypedColumn,
  kindOf,
  type Row,
} from './grid.ts';

const MAX_TITLE_ROWS = 50;
const SAMPLE_ROWS = 100;

function rowsBelow({ rows }: Grid, index: number): Row[] {
  return rows.slice(index + 1, index + 1 + SAMPLE_ROWS).filter((row) => extentOf(row) > 0);
}

/** Whether a row has text above a column of numbers, dates or booleans. */
function headsTypedColumn(grid: Grid, index: number): boolean {
  const below = rowsBelow(grid, index);
  return grid.rows[index]!.some((cell, column) => kindOf(cell) === 'text' && isTypedColumn(below, column));
}

/** The index of the table's first row, after any title or details of the export. `first` is that of the first row that is not blank. */
export function findTableStart(grid: Grid, first: number): number {
  const { rows, lines } = grid;
  const top = rows[first]!;
  let widestAbove = 0;
  for (let index = first; index < Math.min(rows.length, first + MAX_TITLE_ROWS); index++) {
    const row = rows[index]!;
    const cells = filledCells(row);
    if (cells.length === 0) continue;
    const below = rowsBelow(grid, index);
    const named = cells.every((cell) => ['text', 'year'].includes(kindOf(cell)));
    const isWidest = below.every((other) => filledCells(other).length <= cells.length + 1);
    if (index > first && cells.length > widestAbove && named && isWidest && below.length > 0) {
      const setApart = extentOf(rows[index - 1]!) === 0;
      const proven = headsTypedColumn(grid, index);
      // A full row with a blank name or two is a header, unless the row below it is a better one.
      const shortTop = grid.separator !== undefined && top.length < cells.length;
      const loneTitle = widestAbove === 1 && cells.length > 2;
      const titled = widestAbove === 1 && (top[0] !== '' || setApart);
      if (proven ? setApart || titled || loneTitle : loneTitle || (setApart && titled)) return index;
      if (!proven && !shortTop) return first;
      throw new ImportProblem(
        `${describeRow(grid, first)} has fewer values than ${grid.unit} ${lines[index]}, so either could be the header.`,
        [
          { label: `The header is ${grid.unit} ${lines[index]}`, options: { skipLines: lines[index]! - 1 } },
          { label: `The header is ${grid.unit} ${lines[first]}`, options: { skipLines: lines[first]! - 1 } },
        ],
      );
    }
    // A label and its value, such as `Exported:,2024-05-01`, are no wider than a title.
    widestAbove = Math.max(widestAbove, /^#|:$/.test(`${cells[0]}`) && cells.length === 2 ? 1 : cells.length);
    // What starts with a number or a date is data, so the table has begun.
    if (cells.length > 1 && isTyped(cells[0])) break;
  }
  return first;
}

export function hasHeader(grid: Grid, index: number): boolean {
  const row = grid.rows[index]!;
  if (!row.some(isTyped) || headsTypedColumn(grid, index)) return true;
  const below = rowsBelow(grid, index);
  const blendsIn = row.every(
    (cell, column) => !isTyped(cell) || below.some((other) => kindOf(other[column]) === kindOf(cell)),
  );
  if (blendsIn || below.length === 0) return false;
  throw new ImportProblem(`${describeRow(grid, index)} could be column names or data.`, [
    { label: 'Column names', options: { header: true } },
    { label: 'Data', options: { header: false } },
  ]);
}

/** Whether a row has only text, above columns that are otherwise typed, as a row of units does. */
export function isUnitsRow(grid: Grid, index: number): boolean {
  const row = grid.rows[index]!;
  const below = rowsBelow(grid, index);
  if (row.some(isTyped)) return false;
  const labels = row.filter(
    (_, column) => isTypedColumn(below, column) && !isTypedColumn([row, ...below], column),
  );
  return labels.length > 1 || (labels.length === 1 && row.length > 1 && filledCells(row).length === 1);
}
