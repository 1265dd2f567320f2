import type { Host, ProgressHandler, WorkerHandle } from '../host/host.ts';
import { startSandbox } from './sandbox-frame.ts';
import { storageCache } from './storage-cache.ts';

/** `base` is the URL of the folder that holds the app. */
export function browserHost(base: URL): Host {
  const download = async (name: string, onProgress: ProgressHandler): Promise<Response> => {
    const response = await fetch(new URL(`runtime/${name}`, base)).catch(() => {
      throw new Error(`${name} could not be downloaded. Check the connection`);
    });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
    void countBytes(response.clone(), onProgress).catch(() => {});
    return response;
  };
  return {
    startEngine(onCrash): WorkerHandle {
      const worker = new Worker(new URL('./engine-worker.ts', import.meta.url), { type: 'module' });
      worker.addEventListener('error', (event) =>
        onCrash(event.message ? `crashed: ${event.message}` : 'could not be downloaded'),
      );
      return { port: worker, terminate: () => worker.terminate() };
    },
    startSandbox,
    fetch: (url, init) => fetch(url, init),
    packageCache: storageCache('python-packages', base),
    readAsset: async (name, onProgress) =>
      new Uint8Array(await (await download(name, onProgress)).arrayBuffer()),
    // The browser caches compiled code only for the response that it fetched itself, so progress reads a clone.
    compileAsset: (name, onProgress) => WebAssembly.compileStreaming(download(name, onProgress)),
  };
}

async function countBytes(response: Response, onProgress: ProgressHandler): Promise<void> {
  let bytes = 0;
  const write = (chunk: Uint8Array): void => {
    bytes += chunk.length;
    onProgress(bytes);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
}
