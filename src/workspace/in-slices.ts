/** Long work that yields wherever it may be paused. */
export type Work<Result> = Generator<void, Result, void>;

const SLICE_MS = 12;

/** A message, since timers are slowed in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Does the work a few milliseconds at a time, so that the page can paint and take input in between.
 * Work that is aborted has no result.
 */
export function inSlices<Result>(work: Work<Result>): Promise<Result>;
export function inSlices<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result | undefined>;
export async function inSlices<Result>(
  work: Work<Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  while (!signal?.aborted) {
    const end = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
    await nextTask();
  }
  return undefined;
}

export function* eachIndex(count: number, visit: (index: number) => void): Work<void> {
  for (let index = 0; index < count; index++) {
    visit(index);
    if (index % 128 === 127) yield;
  }
}
