import { RuntimeFiles } from '../../browser/offline/runtime-files.ts';
import { registerWorker } from '../../browser/offline/worker-client.ts';

/** The folder that holds the app. */
export const appBase = new URL('.', document.baseURI);

/** The dev server has no service worker. */
export const registered = import.meta.env.PROD ? registerWorker(appBase) : Promise.resolve(undefined);

/** Only the service worker clears out earlier releases, so without one nothing is cached. */
export const runtimeFiles = new RuntimeFiles(appBase, import.meta.env.RUNTIME_REVISIONS, async () =>
  Boolean(await registered),
);
