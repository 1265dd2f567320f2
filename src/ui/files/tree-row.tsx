import {
  ChevronDown,
  ChevronRight,
  Ellipsis,
  File,
  FileCode,
  FileText,
  type LucideIcon,
  Sheet,
} from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import { baseName, extensionOf } from '../../host/files.ts';
import { bytesOf, fileKind } from '../../workspace/file-kind.ts';
import { formatSize } from '../../workspace/limits.ts';
import { parentOf } from '../../workspace/paths.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';
import styles from './file-tree.module.css';
import { type Naming, useFiles } from './files-store.ts';
import type { Row } from './tree-rows.ts';

function iconOf(path: string): LucideIcon {
  const kind = fileKind(path);
  if (kind !== 'text') return kind === 'data' ? Sheet : File;
  return ['', 'md', 'txt'].includes(extensionOf(path)) ? FileText : FileCode;
}

const indent = (level: number): CSSProperties => ({ '--level': level }) as CSSProperties;

interface TreeRowProps {
  readonly row: Row;
  readonly isCursor: boolean;
  /** Takes the place of the name while it is being changed. */
  readonly field: ReactNode;
}

/** The tree handles its events. */
export function TreeRow({ row, isCursor, field }: TreeRowProps): ReactNode {
  const { path, isFolder } = row;
  const isOpen = useWorkspace(({ open }) => open === path);
  const sized = useWorkspace(({ files }) => {
    const content = files.get(path);
    return content instanceof Uint8Array || fileKind(path) === 'data' ? content : undefined;
  });
  const size = useMemo(() => (sized === undefined ? undefined : bytesOf(sized).length), [sized]);
  const expanded = useFiles(({ collapsed }) => !collapsed.has(path));
  const isDropTarget = useFiles(({ dropFolder }) => dropFolder === path);
  const Icon = isFolder ? (expanded ? ChevronDown : ChevronRight) : iconOf(path);
  return (
    <div
      role="treeitem"
      className={styles.row}
      style={indent(row.level)}
      title={path}
      tabIndex={isCursor ? 0 : -1}
      draggable={!field}
      aria-label={baseName(path)}
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-selected={isOpen}
      aria-expanded={isFolder ? expanded : undefined}
      data-path={path}
      data-folder={isFolder ? path : parentOf(path)}
      data-drop-target={isDropTarget}
    >
      <Icon aria-hidden />
      {field || (
        <>
          <span className={styles.name}>{baseName(path)}</span>
          {size !== undefined && <span className={styles.size}>{formatSize(size)}</span>}
          <span data-menu aria-hidden title="Actions (Shift+F10)" className={styles.more}>
            <Ellipsis />
          </span>
        </>
      )}
    </div>
  );
}

/** Where an entry is named before it exists. */
export function DraftRow({
  naming,
  field,
}: {
  readonly naming: Naming;
  readonly field: ReactNode;
}): ReactNode {
  const level = naming.path === '' ? 1 : naming.path.split('/').length + 1;
  const Icon = naming.action === 'new-folder' ? ChevronRight : FileCode;
  return (
    <div role="treeitem" aria-level={level} tabIndex={-1} className={styles.row} style={indent(level)}>
      <Icon aria-hidden />
      {field}
    </div>
  );
}
