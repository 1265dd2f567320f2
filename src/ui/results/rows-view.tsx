import type { ReactNode } from 'react';
import type { Table } from '../../values/table.ts';
import { counted } from '../../workspace/view/cell-text.ts';
import { TextInput } from '../design/fields.tsx';
import { DataGrid } from './data-grid.tsx';
import { durationText } from './outcome-label.tsx';
import styles from './results-pane.module.css';
import { useTableView } from './table-view.ts';

/** The tools and the body of the pane, for a statement that gave rows. */
export function RowsView({ table, ms }: { readonly table: Table; readonly ms: number }): ReactNode {
  const { shown, search, busy, arrange } = useTableView(table);
  const some = shown.rowCount < table.rowCount ? `${shown.rowCount.toLocaleString('en')} of ` : '';
  return (
    <>
      <div className={styles.tools}>
        <span className={styles.count} aria-live="polite">
          {busy ? 'Working…' : `${some}${counted(table.rowCount, 'row')} · ${durationText(ms)}`}
        </span>
        <TextInput
          type="search"
          aria-label="Search the rows"
          placeholder="Search"
          className={styles.search}
          value={search}
          onChange={({ target }) => void arrange({ search: target.value })}
        />
      </div>
      <div className={styles.body}>
        <DataGrid table={table} label="Results" />
      </div>
    </>
  );
}
