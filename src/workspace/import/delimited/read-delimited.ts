import { tableOfGrid } from '../cells/grid-table.ts';
import { decide, ImportProblem, type Reader } from '../reading.ts';
import { readText } from '../text.ts';
import { parseRecords } from './records.ts';
import { findSeparator } from './separator.ts';

/** Excel's way of naming the separator. */
const SEPARATOR_LINE = /^"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)/i;

export function delimitedReader(usualSeparator: string): Reader {
  return (bytes, reading) => {
    const whole = readText(bytes, reading);
    if (/^\s*<(?:!doctype|html|\?xml)/i.test(whole)) {
      throw new ImportProblem('It is a web page or XML, not a table. Download or export it again.');
    }
    const declared = SEPARATOR_LINE.exec(whole);
    // Skipped lines are not parsed, so they may hold anything.
    const skipped = Math.max(reading.options.skipLines ?? 0, declared ? 1 : 0);
    const text = dropLines(whole, skipped);
    const separator = reading.options.separator ?? declared?.[1] ?? findSeparator(text, usualSeparator);
    decide(reading, { separator });
    return tableOfGrid(parseRecords(text, separator, skipped + 1, reading), reading);
  };
}

function dropLines(text: string, count: number): string {
  const lineEnd = /\r\n?|\n/g;
  for (let line = 0; line < count; line++) if (!lineEnd.test(text)) return '';
  return text.slice(lineEnd.lastIndex);
}
