import { createStore, type StoreApi, useStore } from 'zustand';
import type { Table } from '../../values/table.ts';
import type { ChartSpec } from '../../workspace/chart/chart-spec.ts';
import { inSlices } from '../../workspace/in-slices.ts';
import { type Arrangement, AS_GIVEN, arrangeRows } from '../../workspace/view/arrange-rows.ts';
import { clamp } from '../../workspace/view/selection.ts';
import { fitWidth, INITIAL_WIDTH_LIMIT, MAX_WIDTH, MIN_WIDTH } from './column-widths.ts';

/** How a table is being looked at. It lasts as long as the table, so it survives a visit to another pane. */
export interface TableView extends Arrangement {
  /** The rows on show. They lag behind the arrangement while it is `busy`. */
  readonly shown: Table;
  readonly busy: boolean;
  readonly widths: readonly number[];
  /** Unset until the user changes the default. */
  readonly chart?: ChartSpec;
  setChart(chart: ChartSpec): void;
  arrange(change: Partial<Arrangement>): Promise<void>;
  resize(column: number, width: number): void;
}

const views = new WeakMap<Table, StoreApi<TableView>>();

function createView(table: Table): StoreApi<TableView> {
  let arranging: AbortController | undefined;
  return createStore<TableView>((set, get) => ({
    ...AS_GIVEN,
    shown: table,
    busy: false,
    widths: table.columns.map((_, column) => Math.min(fitWidth(table, column), INITIAL_WIDTH_LIMIT)),
    async arrange(change) {
      arranging?.abort();
      arranging = new AbortController();
      const { signal } = arranging;
      set({ ...change, busy: true });
      const shown = await inSlices(arrangeRows(table, get()), signal);
      if (!signal.aborted) set({ shown, busy: false });
    },
    setChart: (chart) => set({ chart }),
    resize: (column, width) => set({ widths: get().widths.with(column, clamp(width, MIN_WIDTH, MAX_WIDTH)) }),
  }));
}

export function useTableView(table: Table): TableView {
  if (!views.has(table)) views.set(table, createView(table));
  return useStore(views.get(table)!);
}
