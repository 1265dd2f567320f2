import type { KeyboardEvent } from 'react';
import { baseName } from '../../host/files.ts';
import { parentOf } from '../../workspace/paths.ts';
import { undoLast } from '../workspace/feedback.ts';
import { openFile } from '../workspace/workspace-store.ts';
import { deletePath, startNaming } from './file-actions.ts';
import { setExpanded, useFiles } from './files-store.ts';
import type { Row } from './tree-rows.ts';

export function activate({ path, isFolder }: Row): void {
  if (isFolder) setExpanded([path], useFiles.getState().collapsed.has(path));
  else openFile(path);
}

/** What a key does on a row, if anything. The keys that move are those of the ARIA tree pattern. */
export function keyAction(event: KeyboardEvent, rows: readonly Row[], row: Row): (() => void) | undefined {
  const { key, ctrlKey, metaKey, altKey } = event;
  const { path, isFolder, level } = row;
  const index = rows.indexOf(row);
  const expanded = isFolder && !useFiles.getState().collapsed.has(path);
  const goTo = (target: Row | undefined) => (): void => target && useFiles.setState({ cursor: target.path });
  const remove = (): void => {
    deletePath(path);
    goTo(rows.slice(index + 1).find((other) => other.level <= level) ?? rows[index - 1])();
  };

  if (ctrlKey || metaKey) return key === 'z' ? undoLast : key === 'Backspace' ? remove : undefined;
  if (altKey) return undefined;
  switch (key) {
    case 'ArrowDown':
      return goTo(rows[index + 1]);
    case 'ArrowUp':
      return goTo(rows[index - 1]);
    case 'Home':
      return goTo(rows[0]);
    case 'End':
      return goTo(rows.at(-1));
    case 'ArrowRight':
      if (isFolder && !expanded) return () => setExpanded([path], true);
      return goTo(rows.find((other) => parentOf(other.path) === path));
    case 'ArrowLeft':
      if (expanded) return () => setExpanded([path], false);
      return goTo(rows.find((other) => other.path === parentOf(path)));
    case 'Enter':
    case ' ':
      return () => activate(row);
    case 'F2':
      return () => startNaming({ action: 'rename', path });
    case 'Delete':
      return remove;
    default: {
      if (key.length !== 1) return undefined;
      const following = [...rows.slice(index + 1), ...rows.slice(0, index)];
      return goTo(
        following.find((other) => baseName(other.path).toLowerCase().startsWith(key.toLowerCase())),
      );
    }
  }
}
