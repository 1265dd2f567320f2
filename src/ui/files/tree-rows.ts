import { parentOf } from '../../workspace/paths.ts';

export interface Row {
  readonly path: string;
  readonly isFolder: boolean;
  /** From 1. */
  readonly level: number;
  readonly position: number;
  readonly siblings: number;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** The rows on show, from the top: in each folder its folders and then its files, in natural order. */
export function treeRows(
  files: readonly string[],
  folders: readonly string[],
  collapsed: ReadonlySet<string>,
): Row[] {
  const children = new Map<string, string[]>();
  for (const path of [...folders.toSorted(compare), ...files.toSorted(compare)]) {
    const siblings = children.get(parentOf(path)) ?? [];
    siblings.push(path);
    children.set(parentOf(path), siblings);
  }
  const rowsIn = (folder: string, level: number): Row[] =>
    (children.get(folder) ?? []).flatMap((path, index, { length }) => [
      { path, isFolder: folders.includes(path), level, position: index + 1, siblings: length },
      ...(collapsed.has(path) ? [] : rowsIn(path, level + 1)),
    ]);
  return rowsIn('', 1);
}
