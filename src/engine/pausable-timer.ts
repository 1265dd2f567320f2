/** The longest delay that `setTimeout` honours. */
const MAX_DELAY_MS = 2 ** 31 - 1;

export class PausableTimer {
  readonly #onExpiry: () => void;
  #remainingMs: number;
  #running: { handle: ReturnType<typeof setTimeout>; since: number } | undefined;

  constructor(ms: number, onExpiry: () => void) {
    this.#remainingMs = Math.min(ms, MAX_DELAY_MS);
    this.#onExpiry = onExpiry;
    this.setPaused(false);
  }

  setPaused(paused: boolean): void {
    if (paused && this.#running) {
      this.#remainingMs -= performance.now() - this.#running.since;
      this.cancel();
    } else if (!paused && !this.#running) {
      this.#running = { handle: setTimeout(this.#onExpiry, this.#remainingMs), since: performance.now() };
    }
  }

  cancel(): void {
    clearTimeout(this.#running?.handle);
    this.#running = undefined;
  }
}
