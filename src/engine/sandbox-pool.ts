import { z } from 'zod';
import type { RuntimeName } from '../catalog/function-definition.ts';
import { decodeText } from '../host/files.ts';
import { type Host, messageOf, onMessage, type WorkerHandle } from '../host/host.ts';
import type { FromSandbox, ToSandbox } from '../runtimes/protocol.ts';
import type { ComponentStatus } from './api.ts';
import type { Assets } from './assets.ts';
import { CrashSignal } from './signals.ts';

const SandboxMessage: z.ZodType<FromSandbox> = z.discriminatedUnion('op', [
  z.object({ op: z.literal('ready') }),
  z.object({ op: z.literal('failed'), message: z.string() }),
  z.object({ op: z.literal('asset'), name: z.string() }),
]);

interface Sandbox {
  readonly crash: CrashSignal;
  worker?: WorkerHandle;
  ready: boolean;
  /** Each asset being sent, and how far it has come. */
  readonly downloads: Map<string, number>;
  readonly requested: Set<string>;
}

type OnStatus = (runtime: RuntimeName, status: ComponentStatus) => void;

/** The supervisor's side of the sandboxes: one worker for each runtime, started when the engine asks. */
export class SandboxPool {
  readonly #host: Host;
  readonly #assets: Assets;
  readonly #onStatus: OnStatus;
  readonly #sandboxes = new Map<RuntimeName, Sandbox>();

  constructor(host: Host, assets: Assets, onStatus: OnStatus) {
    this.#host = host;
    this.#assets = assets;
    this.#onStatus = onStatus;
  }

  start(runtime: RuntimeName, channelMemory: SharedArrayBuffer, crashMemory: SharedArrayBuffer): void {
    this.end(runtime);
    const crash = new CrashSignal(crashMemory);
    const sandbox: Sandbox = { crash, ready: false, downloads: new Map(), requested: new Set() };
    this.#sandboxes.set(runtime, sandbox);
    this.#showStatus(runtime, sandbox);
    this.#launch(runtime, sandbox, channelMemory).catch((error) => {
      this.#fail(runtime, sandbox, `could not be loaded: ${messageOf(error)}`);
    });
  }

  end(runtime: RuntimeName): void {
    this.#sandboxes.get(runtime)?.worker?.terminate();
    if (this.#sandboxes.delete(runtime)) this.#onStatus(runtime, { state: 'idle' });
  }

  endAll(): void {
    for (const runtime of this.#sandboxes.keys()) this.end(runtime);
  }

  async #launch(runtime: RuntimeName, sandbox: Sandbox, memory: SharedArrayBuffer): Promise<void> {
    const code = decodeText(await this.#assets.read(`${runtime}/sandbox.js`, () => {}));
    const worker = await this.#host.startSandbox(code, (reason) => this.#fail(runtime, sandbox, reason));
    if (this.#sandboxes.get(runtime) !== sandbox) return worker.terminate();
    sandbox.worker = worker;
    onMessage(worker.port, (data) => {
      const message = SandboxMessage.safeParse(data).data;
      if (message?.op === 'asset') void this.#sendAsset(runtime, sandbox, message.name);
      else if (message?.op === 'ready' && !sandbox.ready) {
        sandbox.ready = true;
        this.#showStatus(runtime, sandbox);
      } else {
        const detail = message?.op === 'failed' ? message.message : 'it sent a message that makes no sense';
        this.#fail(runtime, sandbox, `${sandbox.ready ? 'failed' : 'could not be loaded'}: ${detail}`);
      }
    });
    worker.port.postMessage({ op: 'start', memory } satisfies ToSandbox);
  }

  async #sendAsset(runtime: RuntimeName, sandbox: Sandbox, name: string): Promise<void> {
    const reply = (message: ToSandbox, transfer?: Transferable[]): void =>
      sandbox.worker?.port.postMessage(message, transfer);
    // Once each, so that user code cannot keep the page downloading.
    if (sandbox.requested.has(name))
      return this.#fail(runtime, sandbox, `failed: it asked for ${name} twice`);
    sandbox.requested.add(name);
    const track = (progress: number): void => {
      sandbox.downloads.set(name, progress);
      this.#showStatus(runtime, sandbox);
    };
    try {
      track(0);
      const bytes = await this.#assets.read(name, track);
      reply({ op: 'asset', name, bytes }, [bytes.buffer as ArrayBuffer]);
    } catch (error) {
      this.#fail(runtime, sandbox, `could not be loaded: ${messageOf(error)}`);
    }
    sandbox.downloads.delete(name);
    this.#showStatus(runtime, sandbox);
  }

  #showStatus(runtime: RuntimeName, sandbox: Sandbox): void {
    if (this.#sandboxes.get(runtime) !== sandbox) return;
    // The slowest download, which is the largest, stands for them all.
    const progress = sandbox.downloads.size > 0 ? Math.min(...sandbox.downloads.values()) : undefined;
    this.#onStatus(
      runtime,
      sandbox.ready && progress === undefined ? { state: 'ready' } : { state: 'loading', progress },
    );
  }

  #fail(runtime: RuntimeName, sandbox: Sandbox, reason: string): void {
    if (this.#sandboxes.get(runtime) !== sandbox) return;
    sandbox.crash.raise(reason);
    sandbox.worker?.terminate();
    this.#sandboxes.delete(runtime);
    this.#onStatus(runtime, { state: 'failed', message: reason.slice(0, 300) });
  }
}
