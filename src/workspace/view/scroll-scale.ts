// Browsers cap an element's height: Firefox near 17 million pixels, and Chromium at 33 million device pixels.
// So past a safe height the scrollbar moves over a shorter stand-in for the rows.

export const MAX_SCROLL_HEIGHT = 6_000_000;

/** Each end keeps its true scale, so that a wheel or a finger reaches the first and last rows without a jump. */
const END_ZONE = 100_000;

/** Maps an offset from 0 to `fromMost` onto 0 to `toMost`. */
export function rescale(offset: number, fromMost: number, toMost: number): number {
  if (fromMost === toMost || offset <= END_ZONE) return offset;
  if (offset >= fromMost - END_ZONE) return toMost - (fromMost - offset);
  return Math.round(END_ZONE + ((offset - END_ZONE) * (toMost - 2 * END_ZONE)) / (fromMost - 2 * END_ZONE));
}
