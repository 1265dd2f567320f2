import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from '../design/button.tsx';
import { useReturnFocus } from '../design/return-focus.ts';
import { type Tab, TabSet } from '../design/tab-set.tsx';
import { FilesActions, FilesPanel } from '../files/files-panel.tsx';
import { FunctionsBadge, FunctionsPanel } from '../functions/functions-panel.tsx';
import { TablesBadge, TablesPanel } from '../tables/tables-panel.tsx';
import { closeDrawer, type SectionName, showSection, useLayout } from './layout-store.ts';
import styles from './sidebar.module.css';

export const SECTIONS: Readonly<Record<SectionName, Tab>> = {
  files: { title: 'Files', Content: FilesPanel, Actions: FilesActions, keepMounted: true },
  functions: { title: 'Functions', Content: FunctionsPanel, Badge: FunctionsBadge },
  tables: { title: 'Tables', Content: TablesPanel, Badge: TablesBadge },
};

export function Sidebar(): ReactNode {
  const section = useLayout((state) => state.section);
  return (
    <div className={styles.sidebar} data-region>
      <TabSet label="Sidebar" tabs={SECTIONS} current={section} onChange={showSection} />
    </div>
  );
}

export function SidebarDrawer(): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Dialog.Root open onOpenChange={closeDrawer}>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.backdrop} />
        <Dialog.Content
          className={styles.drawer}
          aria-modal
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Dialog.Title hidden>Sidebar</Dialog.Title>
          <Sidebar />
          <Dialog.Close asChild>
            <IconButton icon={X} label="Close" className={styles.close} />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
