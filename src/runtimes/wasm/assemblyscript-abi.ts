// What AssemblyScript expects of its host: the imports of its standard library, and the layout of a string.
import type { LogLevel } from '../protocol.ts';
import type { SandboxServices } from '../runtime.ts';
import { codeFault } from './faults.ts';

const STRING_CLASS_ID = 2;
const decoder = new TextDecoder('utf-16le', { ignoreBOM: true });

/** The UTF-16 bytes of a string. Their count is in the four bytes before them. */
export function stringBytes({ buffer }: WebAssembly.Memory, pointer: number): Uint8Array {
  const start = pointer >>> 0;
  return new Uint8Array(buffer, start, new DataView(buffer).getUint32(start - 4, true));
}

interface RuntimeExports {
  readonly memory: WebAssembly.Memory;
  __new(bytes: number, classId: number): number;
  __pin(pointer: number): number;
  __unpin(pointer: number): void;
}

/** Lets an export take strings. Each is pinned for the call, since making the next may collect garbage. */
export function takingStrings(
  call: (...args: unknown[]) => unknown,
  exports: WebAssembly.Exports,
): (...args: unknown[]) => unknown {
  const { memory, __new, __pin, __unpin } = exports as unknown as RuntimeExports;
  return (...args) => {
    const pinned: number[] = [];
    const lowered = args.map((value) => {
      if (typeof value !== 'string') return value;
      const pointer = __pin(__new(value.length * 2, STRING_CLASS_ID));
      const units = new Uint16Array(memory.buffer, pointer >>> 0, value.length);
      for (let at = 0; at < value.length; at++) units[at] = value.charCodeAt(at);
      pinned.push(pointer);
      return pointer;
    });
    const result = call(...lowered);
    for (const pointer of pinned) __unpin(pointer);
    return result;
  };
}

/** The `env` imports. `memory` gives the module's own. */
export function assemblyScriptImports(
  memory: () => WebAssembly.Memory,
  log: SandboxServices['log'],
): WebAssembly.ModuleImports {
  const text = (pointer: number): string => (pointer ? decoder.decode(stringBytes(memory(), pointer)) : '');
  const printer = (level: LogLevel) => (message: number) => log(level, text(message));
  const timers = new Map<string, number>();
  const logTimer = (label: number): void => {
    const elapsed = performance.now() - (timers.get(text(label)) ?? Number.NaN);
    log('info', `${text(label)}: ${elapsed.toFixed(3)} ms`);
  };
  return {
    abort(message = 0, file = 0, line = 0, column = 0): never {
      const reason = text(message) || 'the module aborted';
      if (!file) throw codeFault(reason);
      const path = text(file);
      throw codeFault(`${reason} (${path}:${line}:${column})`, [{ name: '<module>', path, line, column }]);
    },
    trace(message: number, count: number, ...numbers: number[]): void {
      log('info', [text(message), ...numbers.slice(0, count)].join(' '));
    },
    seed: () => Math.random() * Number.MAX_SAFE_INTEGER,
    'Date.now': () => Date.now(),
    'performance.now': () => performance.now(),
    'console.log': printer('info'),
    'console.info': printer('info'),
    'console.debug': printer('info'),
    'console.warn': printer('warning'),
    'console.error': printer('error'),
    'console.assert'(condition: number, message: number): void {
      if (!condition) log('error', `Assertion failed: ${text(message)}`);
    },
    'console.time': (label: number) => void timers.set(text(label), performance.now()),
    'console.timeLog': logTimer,
    'console.timeEnd': logTimer,
  };
}
