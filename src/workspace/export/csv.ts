import { isNumeric } from '../../sql/types.ts';
import { displayText } from '../../values/format.ts';
import { type Table, tableRows } from '../../values/table.ts';

/** A spreadsheet would run a text that starts like this as a formula. */
const FORMULA = /^[=+\-@\t\r]/;

function field(text: string, isText: boolean): string {
  const safe = isText && FORMULA.test(text) ? `'${text}` : text;
  return safe === '' || /[",\r\n]|^\s|\s$/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** A header, then a line for each row. NULL is an empty field, and an empty text is `""`. */
export function* csvLines(table: Table): Generator<string> {
  const { columns } = table;
  yield columns.map(({ name }) => field(name, true)).join(',');
  for (const row of tableRows(table)) {
    const fields = row.map((value, index) => {
      const { type } = columns[index]!;
      return value === null ? '' : field(displayText(value, type), !isNumeric(type));
    });
    yield fields.join(',');
  }
}
