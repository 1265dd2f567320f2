// biome-ignore-all lint/a11y/useSemanticElements: a table's own layout cannot be virtualised.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell.
import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { isNumeric } from '../../sql/types.ts';
import type { Table } from '../../values/table.ts';
import { CellValue } from './cell-value.tsx';
import styles from './grid.module.css';
import type { GridLayout } from './grid-layout.ts';

interface GridRowProps {
  readonly table: Table;
  readonly layout: GridLayout;
  readonly row: number;
  readonly firstColumn: number;
  readonly lastColumn: number;
  /** These are -1 in a row that has no selected or no active cell. */
  readonly firstSelected: number;
  readonly lastSelected: number;
  readonly active: number;
  readonly activeId: string;
}

export function indexes(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export const GridRow = memo(function GridRow(props: GridRowProps): ReactNode {
  const { table, layout, row, firstColumn, lastColumn, firstSelected, lastSelected, active, activeId } =
    props;
  return (
    <div role="row" aria-rowindex={row + 2} className={styles.row}>
      <div
        role="rowheader"
        aria-colindex={1}
        className={styles.rowNumber}
        style={{ width: layout.gutter, marginRight: layout.lefts[firstColumn]! - layout.gutter }}
      >
        {row + 1}
      </div>
      {indexes(firstColumn, lastColumn).map((column) => {
        const { type } = table.columns[column]!;
        return (
          <div
            key={column}
            id={column === active ? activeId : undefined}
            role="gridcell"
            aria-colindex={column + 2}
            aria-selected={column >= firstSelected && column <= lastSelected}
            className={clsx(
              styles.cell,
              isNumeric(type) && styles.number,
              column === active && styles.active,
            )}
            style={{ width: layout.lefts[column + 1]! - layout.lefts[column]! }}
          >
            <CellValue value={table.value(row, column)} type={type} />
          </div>
        );
      })}
    </div>
  );
});
