// How the supervisor reaches an engine that is blocked. No sandbox ever sees this memory.

const STOPPED_RUN = 0;
const TIMED_OUT_STATEMENT = 1;

/** Runs and statements are numbered from 1, so that a late signal cannot hit the next one. */
export class CancelSignal {
  readonly memory: SharedArrayBuffer;
  readonly #cells: Int32Array;

  constructor(memory = new SharedArrayBuffer(8)) {
    this.memory = memory;
    this.#cells = new Int32Array(memory);
  }

  stopRun(run: number): void {
    Atomics.store(this.#cells, STOPPED_RUN, run);
  }

  timeOutStatement(statement: number): void {
    Atomics.store(this.#cells, TIMED_OUT_STATEMENT, statement);
  }

  read(run: number, statement: number): 'stopped' | 'timeout' | undefined {
    if (Atomics.load(this.#cells, STOPPED_RUN) === run) return 'stopped';
    return Atomics.load(this.#cells, TIMED_OUT_STATEMENT) === statement ? 'timeout' : undefined;
  }
}

/** Says that a sandbox has died, and why. */
export class CrashSignal {
  readonly memory: SharedArrayBuffer;
  readonly #length: Int32Array;
  readonly #text: Uint8Array;

  constructor(memory = new SharedArrayBuffer(1024)) {
    this.memory = memory;
    this.#length = new Int32Array(memory, 0, 1);
    this.#text = new Uint8Array(memory, 4);
  }

  raise(reason: string): void {
    const bytes = new TextEncoder().encode(reason).subarray(0, this.#text.length);
    this.#text.set(bytes);
    Atomics.store(this.#length, 0, bytes.length);
  }

  read(): string | undefined {
    const length = Atomics.load(this.#length, 0);
    return length === 0 ? undefined : new TextDecoder().decode(this.#text.slice(0, length));
  }
}
