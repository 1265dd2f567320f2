import { MAX_LOG_CHARACTERS } from '../protocol.ts';

/** Turns what a module writes to standard output or error into lines. */
export class OutputStream {
  /** The end of all that was written since the last `flush`. */
  recent = '';
  readonly #decoder = new TextDecoder();
  readonly #onLine: (line: string) => void;
  #unfinished = '';

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine;
  }

  write(bytes: Uint8Array): void {
    const text = this.#decoder.decode(bytes, { stream: true });
    this.recent = (this.recent + text).slice(-MAX_LOG_CHARACTERS);
    const lines = (this.#unfinished + text).split('\n');
    // One character too many, so that the log marks the cut.
    this.#unfinished = lines.pop()!.slice(0, MAX_LOG_CHARACTERS + 1);
    for (const line of lines) this.#onLine(line);
  }

  flush(): void {
    if (this.#unfinished !== '') this.#onLine(this.#unfinished);
    this.#unfinished = '';
    this.recent = '';
  }
}
