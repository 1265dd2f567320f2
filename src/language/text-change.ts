import { type Location, locate, offsetAt, type SourceFile } from '../sql/source.ts';

/** How many units two texts have in common at their start, and then at their end. */
export function commonEnds(before: string, after: string): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Where a place is after its file has changed, unless the change touched it. */
export function movedLocation(
  location: Location,
  before: SourceFile,
  after: SourceFile,
): Location | undefined {
  const start = offsetAt(before, location);
  const end = offsetAt(before, { line: location.endLine, column: location.endColumn });
  const { head, tail } = commonEnds(before.text, after.text);
  const joinsWord = (text: string, at: number): boolean => /^\w\w$/.test(text.slice(at - 1, at + 1));
  const shift = end <= head ? 0 : after.text.length - before.text.length;
  if (end > head && start < before.text.length - tail) return undefined;
  if (joinsWord(after.text, start + shift) || joinsWord(after.text, end + shift)) return undefined;
  return locate(after, { start: start + shift, end: end + shift });
}
