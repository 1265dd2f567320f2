import type { ReactNode } from 'react';
import { displayText } from '../../values/format.ts';
import { type Table, tableRows } from '../../values/table.ts';

export interface DataGridProps {
  readonly table: Table;
  /** Its accessible name. */
  readonly label: string;
}

/** Fills its parent. */
export function DataGrid({ table, label }: DataGridProps): ReactNode {
  const rows = Array.from(tableRows(table), (values, row) => ({ values, row })).slice(0, 100);
  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: outside scripts look for a grid.
    <table role="grid" aria-label={label}>
      <tbody>
        {rows.map(({ values, row }) => (
          <tr key={row}>
            {table.columns.map(({ name, type }, column) => (
              <td key={name}>{displayText(values[column]!, type)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
