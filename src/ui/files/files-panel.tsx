import type { ReactNode } from 'react';
import { addFile, useWorkspace } from '../workspace/workspace-store.ts';

export function FilesPanel(): ReactNode {
  const files = useWorkspace((state) => state.files);
  const add = async (chosen: FileList | null): Promise<void> => {
    for (const file of chosen ?? []) addFile(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  return (
    <div>
      <input type="file" aria-label="Add files" onChange={(event) => void add(event.target.files)} />
      <ul>
        {[...files.keys()].map((path) => (
          <li key={path}>{path}</li>
        ))}
      </ul>
    </div>
  );
}
