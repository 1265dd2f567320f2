// biome-ignore-all lint/a11y/useSemanticElements: a table's own layout cannot be virtualised.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell.
import clsx from 'clsx';
import { ArrowDown, ArrowUp, ListFilter } from 'lucide-react';
import { type PointerEvent, type ReactNode, useRef } from 'react';
import { isNumeric } from '../../sql/types.ts';
import styles from './grid.module.css';
import type { TableView } from './table-view.ts';

interface ColumnHeaderProps {
  readonly view: TableView;
  readonly column: number;
  /** Set on the active cell. */
  readonly id: string | undefined;
  readonly onFit: () => void;
  readonly onFilter: () => void;
}

/** Ascending, then descending, then as the query gave them. */
export function cycleSort({ sort, arrange }: TableView, column: number): void {
  if (sort?.column !== column) void arrange({ sort: { column, descending: false } });
  else void arrange({ sort: sort.descending ? undefined : { column, descending: true } });
}

export function ColumnHeader({ view, column, id, onFit, onFilter }: ColumnHeaderProps): ReactNode {
  const { name, type, typeName } = view.shown.columns[column]!;
  const width = view.widths[column]!;
  const sort = view.sort?.column === column ? view.sort : undefined;
  const dragOrigin = useRef(0);
  const startDrag = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    dragOrigin.current = event.clientX - width;
  };
  const drag = (event: PointerEvent): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      view.resize(column, event.clientX - dragOrigin.current);
  };
  return (
    <div
      id={id}
      role="columnheader"
      aria-label={`${name} ${typeName}`}
      aria-colindex={column + 2}
      aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
      className={clsx(styles.header, isNumeric(type) && styles.number, id && styles.active)}
      style={{ width }}
    >
      <button
        type="button"
        tabIndex={-1}
        aria-label="Sort"
        className={styles.title}
        title={`${name}\n${typeName}`}
        onClick={() => cycleSort(view, column)}
      >
        <span className={styles.name}>
          <span>{name}</span>
          {sort && (sort.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
        </span>
        <span className={styles.type}>{typeName}</span>
      </button>
      <button
        type="button"
        tabIndex={-1}
        aria-label="Filter"
        title="Filter"
        className={styles.filter}
        data-on={view.filters.some((filter) => filter.column === column)}
        onClick={onFilter}
      >
        <ListFilter aria-hidden />
      </button>
      <div
        aria-hidden
        title="Drag to resize, or double-click to fit"
        className={styles.resizer}
        onPointerDown={startDrag}
        onPointerMove={drag}
        onDoubleClick={onFit}
      />
    </div>
  );
}
