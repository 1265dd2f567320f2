/** Adds up the time that a timed request spends converting values. The rest is put down to user code. */
class ConversionClock {
  running = false;
  ms = 0;

  /** The same function, timed whenever the clock runs. Reading the time is too slow for a cheap one. */
  timed<Args extends unknown[], Result>(convert: (...args: Args) => Result): (...args: Args) => Result {
    return (...args) => {
      if (!this.running) return convert(...args);
      const started = performance.now();
      try {
        return convert(...args);
      } finally {
        this.ms += performance.now() - started;
      }
    };
  }
}

/** One for each sandbox, which serves one request at a time. */
export const conversionClock = new ConversionClock();
