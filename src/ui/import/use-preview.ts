import { useEffect, useState } from 'react';
import type { ImportMessage } from '../../browser/import-worker.ts';
import type { FileContent } from '../../host/memory-files.ts';
import { bytesOf } from '../../workspace/file-kind.ts';
import type { Preview, PreviewRequest } from '../../workspace/import/preview.ts';

interface PreviewSource {
  readonly path: string;
  readonly content: FileContent;
  readonly optionsContent: FileContent | undefined;
}

interface PreviewState {
  /** While the file is being read again, this is still the one before. */
  readonly preview: Preview | undefined;
  /** Set while the file is being read. */
  readonly percent: number | undefined;
  cancel(): void;
  retry(): void;
}

/** So that going back to a large file's tab does not read it again. */
let latest: (PreviewSource & { readonly preview: Preview }) | undefined;

/** Reads a file in a worker of its own, which ends when the answer is no longer wanted. */
export function usePreview({ path, content, optionsContent }: PreviewSource): PreviewState {
  const [preview, setPreview] = useState<Preview>();
  const [percent, setPercent] = useState<number | undefined>(0);
  const [wanted, setWanted] = useState(true);

  useEffect(() => {
    const settle = (result: Preview | undefined): void => {
      setPreview(result);
      setPercent(undefined);
    };
    if (!wanted) return settle(undefined);
    if (latest?.path === path && latest.content === content && latest.optionsContent === optionsContent) {
      return settle(latest.preview);
    }
    setPercent(0);
    const worker = new Worker(new URL('../../browser/import-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<ImportMessage>) => {
      if (typeof data === 'number') return setPercent(data);
      worker.terminate();
      if (data.sample) latest = { path, content, optionsContent, preview: data };
      settle(data);
    });
    worker.addEventListener('error', ({ message }) => {
      const problem = {
        message: `The importer ${message ? `crashed: ${message}` : 'could not be downloaded.'}`,
        choices: [],
      };
      settle({ options: undefined, findings: { decided: {}, notes: [] }, problem });
    });
    const optionBytes = optionsContent === undefined ? undefined : bytesOf(optionsContent);
    worker.postMessage({ path, bytes: bytesOf(content), optionBytes } satisfies PreviewRequest);
    return () => worker.terminate();
  }, [path, content, optionsContent, wanted]);

  return { preview, percent, cancel: () => setWanted(false), retry: () => setWanted(true) };
}
