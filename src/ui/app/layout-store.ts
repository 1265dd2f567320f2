import { create } from 'zustand';

export type PaneName = 'results' | 'log' | 'compiled';

export const useLayout = create<{ readonly pane: PaneName }>(() => ({ pane: 'results' }));

/** Brings one of the panes under the editor to the front. */
export function showPane(pane: PaneName): void {
  useLayout.setState({ pane });
}
