import type { ReactNode } from 'react';
import { useWorkspace, writeFile } from '../workspace/workspace-store.ts';

export function EditorArea(): ReactNode {
  const { open, files } = useWorkspace();
  const text = open === undefined ? undefined : files.get(open);
  if (open === undefined || typeof text !== 'string') return null;
  return (
    <textarea
      aria-label="Editor"
      rows={20}
      cols={100}
      value={text}
      onChange={(event) => writeFile(open, event.target.value)}
    />
  );
}
