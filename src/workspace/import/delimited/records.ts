import Papa from 'papaparse';
import type { Grid } from '../cells/grid.ts';
import { checkShape, checkValueCount } from '../limits.ts';
import { excerpt, ImportProblem, PROGRESS_STEP, type Reading } from '../reading.ts';
import { lineAt } from '../text.ts';

/** Stands for the separator of a file with one column. UTF-8 cannot hold it. */
const NO_SEPARATOR = '\ud800';

function delimiterOf(separator: string): string {
  return separator === 'none' ? NO_SEPARATOR : separator;
}

/** Papa Parse knows one kind of line end, and a quote only at the very start of a field. What is in quotes stays as it is. */
function tidy(text: string, delimiter: string, trim: boolean, progress?: Reading['progress']): string {
  const edge = `[\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}\\r\\n]`;
  const space = `[${' \t\u00a0'.replace(delimiter, '')}]`;
  if (!new RegExp(`\\r|(?:^|${edge})${space}|${space}(?:${edge}|$)`).test(text)) return text;
  // Each alternative starts with a character and then looks behind, which is far quicker than the other way round.
  const pattern = [
    `"(?<=(?:^|${edge})${space}*")[^"]*(?:""[^"]*)*"`,
    '\\r\\n?',
    `${space}(?<=(?:^|${edge})${space})${space}*${trim ? '' : '(?=")'}`,
    `${space}(?<=${trim ? `(?<!${space})` : '"'}${space})${space}*(?=${edge}|$)`,
  ];
  // Not `replace`, which finds every match before it calls back, and so could not be stopped.
  const pieces: string[] = [];
  let copied = 0;
  let matches = 0;
  for (const { 0: match, index } of text.matchAll(new RegExp(pattern.join('|'), 'g'))) {
    if (++matches % PROGRESS_STEP === 0) progress?.(0);
    if (match[0] === '"') continue;
    pieces.push(text.slice(copied, index), match[0] === '\r' ? '\n' : '');
    copied = index + match.length;
  }
  return pieces.join('') + text.slice(copied);
}

/** The records of a text's start, however broken, or none if its first line's quotes do not suit the separator. */
export function sampleRecords(text: string, separator: string): string[][] {
  const sample = tidy(text.slice(0, 200_000), separator, true);
  const { data, errors } = Papa.parse<string[]>(sample, {
    delimiter: separator,
    newline: '\n',
    preview: 200,
  });
  return errors[0]?.row === 0 ? [] : data;
}

/** `firstLine` is the number in the file of the text's first line. */
export function parseRecords(source: string, separator: string, firstLine: number, reading: Reading): Grid {
  const delimiter = delimiterOf(separator);
  const text = tidy(source, delimiter, reading.options.trim ?? true, reading.progress).replace(/\n$/, '');
  const rows: string[][] = [];
  const lines: number[] = [];
  let line = firstLine;
  let lineEnd = text.indexOf('\n');
  let values = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text before its first step.
    fastMode: false,
    step({ data, errors: [error], meta }) {
      if (error) throw quoteProblem(text, error, firstLine);
      rows.push(data);
      lines.push(line);
      for (; lineEnd >= 0 && lineEnd < meta.cursor; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
      values += data.length;
      checkShape(1, data.length);
      checkValueCount(values);
      if (rows.length % PROGRESS_STEP === 0) reading.progress(meta.cursor / text.length / 2);
    },
  });
  return { rows, lines, unit: 'line', separator };
}

function quoteProblem(text: string, { code, index = 1 }: Papa.ParseError, firstLine: number): ImportProblem {
  const value = excerpt(text.slice(index - 1, index + 60).split('\n')[0]!);
  const fault = code === 'MissingQuotes' ? 'is never closed' : 'is not closed at the end of a value';
  return new ImportProblem(
    `The quote that opens ${value} on line ${firstLine - 1 + lineAt(text, index)} ${fault}. Close it, and write any quote inside it twice ("").`,
  );
}
