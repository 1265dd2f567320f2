import { isNumeric } from '../../sql/types.ts';
import { displayText } from '../../values/format.ts';
import { type Table, tableRows } from '../../values/table.ts';

/** A spreadsheet may run a text that starts like this as a formula. Some trim it first, or take wide forms. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

const asText = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

/** The header, then each row. NULL is an empty field. */
function* delimitedLines(table: Table, separator: string, needsQuotes: RegExp): Generator<string> {
  const { columns } = table;
  const field = (text: string): string => (needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  yield columns.map(({ name }) => field(asText(name))).join(separator);
  for (const row of tableRows(table)) {
    const fields = row.map((value, index) => {
      if (value === null) return '';
      const { type } = columns[index]!;
      const text = displayText(value, type);
      return field(isNumeric(type) && value !== -Infinity ? text : asText(text));
    });
    yield fields.join(separator);
  }
}

/** An empty text is `""`, which tells it from NULL. */
export function csvLines(table: Table): Generator<string> {
  return delimitedLines(table, ',', /[",;\t\r\n]|^\s|\s$|^$/);
}

/** For the clipboard. Quotes go only where a spreadsheet needs them, since it may be pasted anywhere. */
export function tsvText(table: Table, withHeaders: boolean): string {
  return [...delimitedLines(table, '\t', /[\t\r\n]|^\s*"/)].slice(withHeaders ? 0 : 1).join('\n');
}
