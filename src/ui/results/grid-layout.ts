import { lastAtMost } from '../../sql/source.ts';
import { type CellPlace, type CellRange, clamp, HEADER_ROW } from '../../workspace/view/selection.ts';
import { rowNumberWidth } from './column-widths.ts';
import type { Viewport } from './use-viewport.ts';

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 42;

const SPARE_ROWS = 16;
const SPARE_WIDTH = 800;

/** Where a grid's cells lie, in pixels from the corner of its content. */
export class GridLayout {
  /** Where each column starts, then where the last one ends. */
  readonly lefts: number[];
  readonly gutter: number;
  readonly width: number;
  readonly height: number;
  readonly #rowCount: number;

  constructor(rowCount: number, widths: readonly number[]) {
    this.#rowCount = rowCount;
    this.gutter = rowNumberWidth(rowCount);
    this.lefts = [this.gutter];
    for (const width of widths) this.lefts.push(this.lefts.at(-1)! + width);
    this.width = this.lefts.at(-1)!;
    this.height = HEADER_HEIGHT + rowCount * ROW_HEIGHT;
  }

  placeAt(x: number, y: number): CellPlace {
    return {
      row: Math.min(Math.max(0, Math.floor((y - HEADER_HEIGHT) / ROW_HEIGHT)), this.#rowCount - 1),
      column: Math.min(lastAtMost(this.lefts, x), this.lefts.length - 2),
    };
  }

  /** Those in view, and enough around them to cover a frame of scrolling. */
  cellsToDraw({ top, left, width, height }: Viewport): CellRange {
    const first = this.placeAt(left - SPARE_WIDTH, top - SPARE_ROWS * ROW_HEIGHT);
    const last = this.placeAt(left + width + SPARE_WIDTH, top + height + SPARE_ROWS * ROW_HEIGHT);
    return { top: Math.max(0, first.row), bottom: last.row, left: first.column, right: last.column };
  }

  /** The nearest offsets at which a cell is clear of the headers and the edges. */
  offsetsShowing(
    { row, column }: CellPlace,
    { top, left, width, height }: Viewport,
  ): [top: number, left: number] {
    const rowTop = row * ROW_HEIGHT;
    return [
      row === HEADER_ROW ? top : clamp(top, rowTop + HEADER_HEIGHT + ROW_HEIGHT - height, rowTop),
      Math.min(Math.max(left, this.lefts[column + 1]! - width), this.lefts[column]! - this.gutter),
    ];
  }
}
