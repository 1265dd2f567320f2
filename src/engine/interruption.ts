import { Interrupted } from './failure.ts';
import type { CancelSignal } from './signals.ts';

/** Knows which statement is running, and whether it has been told to end. */
export class Interruption {
  readonly #signal: CancelSignal;
  #statements = 0;
  #current: { run: number; statement: number; timeoutSeconds: number | undefined } | undefined;

  constructor(signal: CancelSignal) {
    this.#signal = signal;
  }

  /** Gives the statement's number. */
  begin(run: number, timeoutSeconds: number | undefined): number {
    this.#current = { run, statement: ++this.#statements, timeoutSeconds };
    return this.#statements;
  }

  end(): void {
    this.#current = undefined;
  }

  pending(): Interrupted | undefined {
    const kind = this.#current && this.#signal.read(this.#current.run, this.#current.statement);
    return kind && new Interrupted(kind, this.#current?.timeoutSeconds);
  }

  check(): void {
    const interrupted = this.pending();
    if (interrupted) throw interrupted;
  }
}
