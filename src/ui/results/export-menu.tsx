import { Copy, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../../host/host.ts';
import type { Table } from '../../values/table.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../workspace/export/formats.ts';
import { Button } from '../design/button.tsx';
import { download } from '../design/download.ts';
import { Menu, MenuItem, MenuSeparator } from '../design/menu.tsx';
import { showToast } from '../design/toasts.tsx';
import { copyCells } from './copy.ts';

interface ExportMenuProps {
  readonly table: Table;
  /** Set while the table is about to be replaced by a sorted or filtered one. */
  readonly stale: boolean;
}

export function ExportMenu({ table, stale }: ExportMenuProps): ReactNode {
  const [writing, setWriting] = useState(false);
  const save = async ({ extension, write }: ExportFormat): Promise<void> => {
    setWriting(true);
    try {
      download(`results.${extension}`, await write(table));
    } catch (error) {
      showToast({ tone: 'error', message: `Nothing was exported. ${messageOf(error)}` });
    }
    setWriting(false);
  };
  return (
    <Menu
      align="end"
      trigger={
        <Button variant="quiet" icon={Download}>
          {writing ? 'Exporting…' : 'Export'}
        </Button>
      }
    >
      {EXPORT_FORMATS.map((format) => (
        <MenuItem
          key={format.label}
          icon={Download}
          disabled={stale || writing}
          onSelect={() => void save(format)}
        >
          {format.label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Copy} disabled={stale} onSelect={() => copyCells(table, true)}>
        Copy for a spreadsheet
      </MenuItem>
    </Menu>
  );
}
