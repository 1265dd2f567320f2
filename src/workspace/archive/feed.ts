/** Small enough that one piece cannot expand to more than about 16 MB. */
const PIECE_BYTES = 16_384;
const BUSY_MS = 50;

/** Gives bytes to one of fflate's streams. It pauses now and then, so that the page stays usable. */
export async function feed(
  stream: { push(piece: Uint8Array, last: boolean): void },
  bytes: Uint8Array,
): Promise<void> {
  let pausedAt = performance.now();
  for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) {
    stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
    if (performance.now() - pausedAt < BUSY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
  }
}
