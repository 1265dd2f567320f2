import { checkWorkspaceSize } from '../../workspace/limits.ts';
import { isClutter, joinPath } from '../../workspace/paths.ts';

/** Files from the user's device, not yet read. Their paths are as the device spells them. */
export interface Incoming {
  readonly files: [path: string, file: File][];
  readonly folders: string[];
}

export function fromChooser(chosen: Iterable<File>): Incoming {
  const files = [...chosen].map((file): [string, File] => [file.webkitRelativePath || file.name, file]);
  return { files: files.filter(([path]) => !isClutter(path)), folders: [] };
}

/** Call it during the drop event, after which the browser empties `transfer`. */
export async function fromDrop(transfer: DataTransfer): Promise<Incoming> {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file');
  const directories = items
    .map((item) => item.webkitGetAsEntry())
    .map((entry) => entry?.isDirectory && entry);
  const incoming = fromChooser(
    items.flatMap((item, index) => (directories[index] ? [] : (item.getAsFile() ?? []))),
  );

  const visit = async (entry: FileSystemEntry, folder: string): Promise<void> => {
    const path = joinPath(folder, entry.name);
    if (isClutter(path)) return;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      // A folder that is far too large is refused without being walked to its end.
      return checkWorkspaceSize(incoming.files.push([path, file]), 0);
    }
    incoming.folders.push(path);
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
      for (const child of batch) await visit(child, path);
  };
  for (const directory of directories) if (directory) await visit(directory, '');
  return incoming;
}
