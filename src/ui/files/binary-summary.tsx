import { Download, File as FileIcon, FolderInput } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName, extensionOf } from '../../host/files.ts';
import { bytesOf, fileKind } from '../../workspace/file-kind.ts';
import { formatSize } from '../../workspace/limits.ts';
import { Button } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import type { ViewerProps } from '../editor/viewers.tsx';
import { importZip } from '../workspace/workspace-actions.ts';
import { downloadPath } from './file-actions.ts';

const FORMATS = new Map([
  ['wasm', 'WebAssembly module'],
  ['zip', 'Zip archive'],
  ['whl', 'Python wheel'],
]);

export function BinarySummary({ path, content }: ViewerProps): ReactNode {
  const bytes = bytesOf(content);
  const actions = (
    <>
      <Button icon={Download} onClick={() => downloadPath(path)}>
        Download
      </Button>
      {extensionOf(path) === 'zip' && (
        <Button icon={FolderInput} onClick={() => importZip(new File([bytes as BlobPart], baseName(path)))}>
          Import as a workspace
        </Button>
      )}
    </>
  );
  return (
    <EmptyState icon={FileIcon} title={`${baseName(path)}, ${formatSize(bytes.length)}`} action={actions}>
      {fileKind(path) === 'text' ? (
        'This file is not UTF-8 text, so it is kept exactly as it came. To edit it here, save it as UTF-8 and add it again.'
      ) : (
        <>
          {FORMATS.get(extensionOf(path)) ?? 'Binary file'}. Scripts can name it as <code>{path}</code>.
        </>
      )}
    </EmptyState>
  );
}
