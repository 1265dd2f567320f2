import { ConsoleStdout, File, OpenFile, WASI, WASIProcExit } from '@bjorn3/browser_wasi_shim';
import { messageOf } from '../../host/host.ts';
import { FaultError, type SandboxServices } from '../runtime.ts';
import { assemblyScriptImports } from './assemblyscript-abi.ts';
import { codeFault, listed } from './faults.ts';
import type { WasmModule } from './module-loader.ts';
import { OutputStream } from './output-stream.ts';

export type Log = SandboxServices['log'];

/** What Rust writes to standard error before it traps. */
const RUST_PANIC = /panicked at (.*):\n([\s\S]*?)\n(?:note: run with .*\n)?$/;

/** A started module, with a memory of its own. It has a clock, random numbers and the log, and no files. */
export class ModuleInstance {
  readonly exports: WebAssembly.Exports;
  readonly #stdout: OutputStream;
  readonly #stderr: OutputStream;

  constructor({ path, compiled, signatures }: WasmModule, log: Log) {
    this.#stdout = new OutputStream((line) => log('info', line));
    this.#stderr = new OutputStream((line) => log('error', line));
    const imports = this.#imports(log);
    const missing = WebAssembly.Module.imports(compiled)
      .filter(
        ({ module, name, kind }) => kind !== 'function' || !Object.hasOwn(imports.get(module) ?? {}, name),
      )
      .map(({ module, name }) => `${module}.${name}`);
    if (missing.length > 0) {
      throw codeFault(
        `${path} imports ${listed(missing)}, which cannot be provided. A module may import only the functions of WASI preview 1 and AssemblyScript's env`,
      );
    }
    this.exports = this.run(() => new WebAssembly.Instance(compiled, Object.fromEntries(imports)).exports);
    // A reactor has the first. A command has the second, and may set up its globals nowhere else.
    const entry = ['_initialize', '_start'].find((name) => signatures.has(name));
    if (entry) this.run(() => runToExit(this.exports[entry] as () => void));
  }

  get memory(): WebAssembly.Memory {
    if (!this.exports) {
      throw codeFault(
        "the module's start function called the host before its memory could be read. Export that function as _initialize instead",
      );
    }
    if (this.exports.memory instanceof WebAssembly.Memory) return this.exports.memory;
    throw codeFault('the module must export its memory under the name "memory"');
  }

  /** Runs the module's code, and turns any failure into a fault. */
  run<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw this.blame(error);
    } finally {
      this.#stdout.flush();
      this.#stderr.flush();
    }
  }

  blame(error: unknown): FaultError {
    if (error instanceof FaultError) return error;
    if (error instanceof WASIProcExit) return codeFault(`the module exited with status ${error.code}`);
    if (error instanceof WebAssembly.RuntimeError) {
      const [, place, reason] = RUST_PANIC.exec(this.#stderr.recent) ?? [];
      return codeFault(place ? `panicked at ${place}: ${reason}` : `WebAssembly trap: ${error.message}`);
    }
    if (Object.prototype.toString.call(error) === '[object WebAssembly.Exception]') {
      return codeFault('the module threw an exception');
    }
    const message = messageOf(error);
    return codeFault(
      /call stack|recursion/.test(message) ? 'stack overflow: the calls go too deep' : message,
    );
  }

  #imports(log: Log): Map<string, WebAssembly.ModuleImports> {
    const outputs = [this.#stdout, this.#stderr].map((to) => new ConsoleStdout((bytes) => to.write(bytes)));
    const wasi = new WASI(['udf'], [], [new OpenFile(new File([])), ...outputs], { debug: false });
    const memory = (): WebAssembly.Memory => this.memory;
    wasi.inst = {
      exports: {
        get memory() {
          return memory();
        },
      },
    };
    return new Map([
      ['wasi_snapshot_preview1', wasi.wasiImport],
      ['env', assemblyScriptImports(memory, log)],
    ]);
  }
}

function runToExit(entry: () => void): void {
  try {
    entry();
  } catch (error) {
    if (!(error instanceof WASIProcExit && error.code === 0)) throw error;
  }
}

/**
 * Starts an instance at once, and gives a way to run what `bind` makes of it. A call that fails leaves the
 * module's stack and heap in any state, so the next one gets a new instance.
 */
export function restarting<Bound>(
  module: WasmModule,
  log: Log,
  bind: (instance: ModuleInstance) => Bound,
): <Result>(action: (bound: Bound) => Result) => Result {
  const start = (): { instance: ModuleInstance; bound: Bound } => {
    const instance = new ModuleInstance(module, log);
    return { instance, bound: bind(instance) };
  };
  let sound: ReturnType<typeof start> | undefined = start();
  return (action) => {
    const current = sound ?? start();
    sound = undefined;
    const result = current.instance.run(() => action(current.bound));
    sound = current;
    return result;
  };
}
