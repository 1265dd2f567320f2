import { ImportProblem } from '../reading.ts';
import { sampleRecords } from './records.ts';

/** Earlier ones win a tie, since they are rarer in text. */
const CANDIDATES = ['\t', ';', ',', '|'];
const NAMES: Readonly<Record<string, string>> = {
  '\t': 'tabs',
  ';': 'semicolons',
  ',': 'commas',
  '|': 'bars',
};

/** The separator that splits most lines into the same number of values. `usual` is the one that the file's name implies. */
export function findSeparator(text: string, usual: string): string {
  const [best, second] = CANDIDATES.map((separator) => ({ separator, fit: fitOf(text, separator) })).sort(
    (a, b) => b.fit - a.fit,
  ) as [{ separator: string; fit: number }, { separator: string; fit: number }];
  if (best.fit === 0) return usual;
  if (second.fit < best.fit || best.separator === usual || second.separator !== ',') return best.separator;
  // Commas in numbers and in prose separate nothing.
  const cells = sampleRecords(text, best.separator).flat();
  const isProse = (cell: string): boolean => /^[-+]?[\d.\s]+,\d+$/.test(cell) || !/,\S/.test(cell);
  if (cells.every(isProse)) return best.separator;
  const both = [second.separator, best.separator];
  throw new ImportProblem(
    `Its lines split as evenly at ${both.map((separator) => NAMES[separator]).join(' as at ')}.`,
    both.map((separator) => ({ label: `Split at ${NAMES[separator]}`, options: { separator } })),
  );
}

function fitOf(text: string, separator: string): number {
  const widths = sampleRecords(text, separator)
    .filter((record) => record.some((cell) => cell !== ''))
    .map((record) => record.length);
  const counts = new Map<number, number>();
  for (const width of widths) if (width > 1) counts.set(width, (counts.get(width) ?? 0) + 1);
  const fit = Math.max(0, ...counts.values());
  // Otherwise it is a character in some values of a single column.
  return widths[0]! > 1 || fit * 2 > widths.length || (fit > 1 && widths.at(-1)! > 1) ? fit : 0;
}
