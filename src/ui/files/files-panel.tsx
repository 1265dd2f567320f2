import { FolderOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import { Menu } from '../design/menu.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { startNewFile } from './file-commands.ts';
import { FileTree } from './file-tree.tsx';
import { useFiles } from './files-store.ts';
import { AddMenuItems } from './row-menu.tsx';

export function FilesPanel(): ReactNode {
  const isEmpty = useWorkspace(({ files, folders }) => files.size + folders.length === 0);
  const isNaming = useFiles(({ naming }) => naming !== undefined);
  if (!isEmpty || isNaming) return <FileTree />;
  return (
    <EmptyState
      icon={FolderOpen}
      title="No files yet"
      action={<Button onClick={startNewFile}>New file</Button>}
    >
      Drop scripts, data or whole folders anywhere on the window.
    </EmptyState>
  );
}

export function FilesActions(): ReactNode {
  return (
    <Menu trigger={<IconButton icon={Plus} label="New or add" />}>
      <AddMenuItems />
    </Menu>
  );
}
