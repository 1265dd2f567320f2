import { ClipboardCopy, Download, FilePlus, FolderInput, FolderPlus, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { copyText } from '../design/clipboard.ts';
import { MenuItem, MenuSeparator } from '../design/menu.tsx';
import { dataCommands } from '../import/data-commands.ts';
import { deletePath, downloadPath, startNaming } from './file-actions.ts';
import { ADD_COMMANDS } from './file-commands.ts';
import { focusTree } from './files-store.ts';
import { askWhereToMove } from './move-dialog.tsx';
import type { Row } from './tree-rows.ts';

export function AddMenuItems(): ReactNode {
  const [files, data] = [ADD_COMMANDS, dataCommands.commands].map((commands) =>
    commands.map(({ title, icon, run }) => (
      <MenuItem key={title} icon={icon} onSelect={run}>
        {title}
      </MenuItem>
    )),
  );
  return (
    <>
      {files}
      <MenuSeparator />
      {data}
    </>
  );
}

export function RowMenuItems({ row: { path, isFolder } }: { readonly row: Row }): ReactNode {
  return (
    <>
      {isFolder && (
        <>
          <MenuItem icon={FilePlus} onSelect={() => startNaming({ action: 'new-file', path })}>
            New file
          </MenuItem>
          <MenuItem icon={FolderPlus} onSelect={() => startNaming({ action: 'new-folder', path })}>
            New folder
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuItem icon={Pencil} detail="F2" onSelect={() => startNaming({ action: 'rename', path })}>
        Rename
      </MenuItem>
      <MenuItem icon={FolderInput} onSelect={() => askWhereToMove(path)}>
        Move to…
      </MenuItem>
      <MenuItem icon={ClipboardCopy} onSelect={() => copyText(path)}>
        Copy path
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => downloadPath(path)}>
        Download
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={Trash2}
        detail="Del"
        onSelect={() => {
          deletePath(path);
          focusTree();
        }}
      >
        Delete
      </MenuItem>
    </>
  );
}
