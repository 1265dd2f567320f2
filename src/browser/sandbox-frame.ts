// User code runs in a worker made from a `data:` URL. That gives it an opaque origin, and so no storage, and it
// inherits the policy of the frame that starts it, and so has no network. It can still share memory with us.
import type { CrashHandler, WorkerHandle } from '../host/host.ts';
import { moduleUrl } from '../host/module-url.ts';

const POLICY = "default-src 'none'; script-src data: 'unsafe-eval'; worker-src data:";

/** A worker's own URL has a length limit, so the real code follows in a message. */
const BOOTSTRAP = `addEventListener('message', async ({ data: url }) => {
  try {
    (await import(url)).default(self);
    postMessage(null);
  } catch (error) {
    postMessage(String(error));
  }
}, { once: true });`;

let loadedFrame: Promise<HTMLIFrameElement> | undefined;

function sandboxFrame(): Promise<HTMLIFrameElement> {
  loadedFrame ??= new Promise((resolve) => {
    const frame = document.createElement('iframe');
    frame.hidden = true;
    frame.title = 'Sandbox';
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    frame.addEventListener('load', () => resolve(frame), { once: true });
    document.body.append(frame);
  });
  return loadedFrame;
}

/** A browser does not report a worker's death, so there is nothing to tell `onCrash`. */
export async function startSandbox(code: string, _onCrash: CrashHandler): Promise<WorkerHandle> {
  const { Worker } = (await sandboxFrame()).contentWindow as unknown as typeof globalThis;
  const worker = new Worker(moduleUrl(BOOTSTRAP, 'bootstrap'), { type: 'module' });
  const failure = await new Promise<string | null>((resolve) => {
    worker.addEventListener('message', ({ data }) => resolve(data), { once: true });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      resolve('the browser refused to start a sandbox');
    });
    worker.postMessage(moduleUrl(code, 'sandbox'));
  });
  if (failure === null) return { port: worker, terminate: () => worker.terminate() };
  worker.terminate();
  throw new Error(failure);
}
