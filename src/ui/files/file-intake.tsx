import { createRef, type ReactNode, useEffect, useState } from 'react';
import { formatSize, MAX_FILE_BYTES } from '../../workspace/limits.ts';
import { chooseFiles } from '../design/choose-files.ts';
import { addIncoming } from './add-files.ts';
import styles from './file-intake.module.css';
import { folderAt, useFiles } from './files-store.ts';
import { fromChooser, fromDrop } from './incoming-files.ts';

const input = createRef<HTMLInputElement>();

export function chooseFilesToAdd(): void {
  input.current?.click();
}

export async function chooseFolderToAdd(): Promise<void> {
  await addIncoming(fromChooser(await chooseFiles({ webkitdirectory: true })));
}

/** Takes files from the chooser, and files and folders dropped anywhere on the window. */
export function FileIntake(): ReactNode {
  const [dragging, setDragging] = useState(false);
  const folder = useFiles((state) => state.dropFolder);

  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Left alone, the browser would leave the page for the file, or the editor would paste its name.
      event.preventDefault();
      event.stopPropagation();
      const over = event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null);
      setDragging(over);
      useFiles.setState({ dropFolder: over ? folderAt(event.target) : undefined });
      if (event.type === 'drop') void addIncoming(fromDrop(event.dataTransfer), folderAt(event.target));
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label="Add files"
        onChange={({ target }) => {
          void addIncoming(fromChooser(target.files ?? []));
          // Or choosing the same file again would do nothing.
          target.value = '';
        }}
      />
      {dragging && (
        <div className={styles.overlay}>
          <p className={styles.hint}>
            <strong>Drop to add to {folder || 'this workspace'}</strong>
            Up to {formatSize(MAX_FILE_BYTES)} a file. Nothing leaves your browser.
          </p>
        </div>
      )}
    </>
  );
}
