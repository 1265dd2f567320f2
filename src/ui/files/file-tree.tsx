import {
  type DragEvent,
  Fragment,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ContextMenu } from '../design/menu.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { moveInto } from './file-actions.ts';
import styles from './file-tree.module.css';
import { focusTree, folderAt, useFiles } from './files-store.ts';
import { NameField } from './name-field.tsx';
import { AddMenuItems, RowMenuItems } from './row-menu.tsx';
import { activate, keyAction } from './tree-keys.ts';
import { DraftRow, TreeRow } from './tree-row.tsx';
import { type Row, treeRows } from './tree-rows.ts';

const DRAG_TYPE = 'application/x-udfiddle-path';

export function FileTree(): ReactNode {
  // Only the paths, so that typing in a file does not draw the tree again.
  const paths = useWorkspace(useShallow(({ files }) => [...files.keys()]));
  const folders = useWorkspace((state) => state.folders);
  const { collapsed, cursor, wantsFocus, naming, dropFolder } = useFiles();
  const rows = useMemo(() => treeRows(paths, folders, collapsed), [paths, folders, collapsed]);
  const current = rows.find(({ path }) => path === cursor) ?? rows[0];
  const [menuRow, setMenuRow] = useState<Row>();

  const tree = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!wantsFocus) return;
    tree.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
    useFiles.setState({ wantsFocus: false });
  }, [wantsFocus]);

  const rowOf = (event: SyntheticEvent): Row | undefined => {
    const path = elementOf(event)?.dataset.path;
    return rows.find((row) => row.path === path);
  };

  const field = naming && <NameField key={naming.action + naming.path} naming={naming} />;
  const draftIn = (folder: string): ReactNode =>
    naming &&
    naming.action !== 'rename' &&
    naming.path === folder && <DraftRow naming={naming} field={field} />;

  return (
    <ContextMenu items={menuRow ? <RowMenuItems row={menuRow} /> : <AddMenuItems />}>
      <div
        ref={tree}
        role="tree"
        aria-label="Workspace files"
        className={styles.tree}
        data-folder=""
        data-drop-target={dropFolder === ''}
        onFocus={(event) => useFiles.setState({ cursor: rowOf(event)?.path ?? cursor })}
        onClick={(event) => {
          const row = rowOf(event);
          if (row && (event.target as Element).closest('[data-menu]')) openMenu(event);
          else if (row) activate(row);
        }}
        onPointerDown={(event) => setMenuRow(rowOf(event))}
        onContextMenu={(event) => setMenuRow(rowOf(event))}
        onKeyDown={(event) => {
          const row = rowOf(event);
          if (row && event.key === 'F10' && event.shiftKey) return openMenu(event);
          const action = row && keyAction(event, rows, row);
          if (!action) return;
          event.preventDefault();
          void Promise.resolve(action()).then(focusTree);
        }}
        onDragStart={(event) => {
          const row = rowOf(event);
          if (row) event.dataTransfer.setData(DRAG_TYPE, row.path);
        }}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        {draftIn('')}
        {rows.map((row) => (
          <Fragment key={row.path}>
            <TreeRow
              row={row}
              isCursor={row === current}
              field={naming?.action === 'rename' && naming.path === row.path && field}
            />
            {draftIn(row.path)}
          </Fragment>
        ))}
      </div>
    </ContextMenu>
  );
}

function elementOf({ target }: SyntheticEvent): HTMLElement | null {
  return (target as Element).closest('[data-path]');
}

/** Opens a row's menu, as a right click on it would. */
function openMenu(event: SyntheticEvent & { clientX?: number }): void {
  event.preventDefault();
  const element = elementOf(event)!;
  const { left, bottom } = element.getBoundingClientRect();
  const place = { clientX: event.clientX ?? left, clientY: bottom };
  element.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true, ...place }));
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
  event.preventDefault();
  const folder = folderAt(event.target) ?? '';
  useFiles.setState({ dropFolder: event.type === 'dragover' ? folder : undefined });
  const path = event.dataTransfer.getData(DRAG_TYPE);
  const { files, folders } = useWorkspace.getState();
  // A row dragged from another window may name nothing here.
  if (event.type === 'drop' && path !== folder && (files.has(path) || folders.includes(path)))
    void moveInto(path, folder);
}
