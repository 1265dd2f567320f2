import { isNumeric } from '../../sql/types.ts';
import { displayText } from '../../values/format.ts';
import { type Table, tableRows } from '../../values/table.ts';

/** Markup, and the marks by which GitHub finds a bare address. An underscore inside a word is harmless. */
const SPECIAL = /[\\`*~[\]<>|&$@]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\/\/)|(?<=www)\./giu;

function escaped(text: string): string {
  return text
    .replace(SPECIAL, '\\$&')
    .replace(/\r\n?|\n/g, '<br>')
    .replace(/^\s|\s$/g, (space) => `&#${space.charCodeAt(0)};`);
}

const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** A table in GitHub's Markdown. NULL is in italics, which no text can be. */
export function* markdownLines(table: Table): Generator<string> {
  const { columns } = table;
  yield line(columns.map(({ name }) => escaped(name)));
  yield line(columns.map(({ type }) => (isNumeric(type) ? '---:' : '---')));
  for (const row of tableRows(table))
    yield line(
      row.map((value, index) =>
        value === null ? '*NULL*' : escaped(displayText(value, columns[index]!.type)),
      ),
    );
}
