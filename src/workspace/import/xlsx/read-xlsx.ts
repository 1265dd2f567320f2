import type { Table } from '../../../values/table.ts';
import { extentOf, filledCells, isTyped } from '../cells/grid.ts';
import { tableOfGrid } from '../cells/grid-table.ts';
import { decide, excerpt, ImportProblem, type Reading } from '../reading.ts';
import { readSheets, type Sheet, UNCALCULATED } from './workbook.ts';

export async function readXlsx(bytes: Uint8Array, reading: Reading): Promise<Table> {
  const sheets = (await readSheets(bytes, reading)).filter(({ rows }) =>
    rows.some((row) => extentOf(row) > 0),
  );
  reading.findings.sheets = sheets.map(({ name }) => name);
  const { name, rows } = chooseSheet(sheets, reading);
  decide(reading, { sheet: name });
  const uncalculated = rows.findIndex((row) => row.includes(UNCALCULATED));
  if (uncalculated >= 0) {
    throw new ImportProblem(
      `Row ${uncalculated + 1} has a formula that was saved without its result. Open the file in a spreadsheet and save it again.`,
    );
  }
  // A table need not start in column A.
  const margin = rows.reduce(
    (least, row) => Math.min(least, row.findIndex((cell) => cell !== '') >>> 0),
    Infinity,
  );
  const cells = margin === 0 ? rows : rows.map((row) => row.slice(margin));
  return tableOfGrid({ rows: cells, lines: rows.map((_, index) => index + 1), unit: 'row' }, reading);
}

/** A few lines of text, as on a cover sheet. */
function isRemarks({ rows }: Sheet): boolean {
  return rows.length <= 20 && rows.every((row) => filledCells(row).length <= 1 && !row.some(isTyped));
}

function chooseSheet(sheets: readonly Sheet[], { options, findings }: Reading): Sheet {
  if (sheets.length === 0) throw new ImportProblem('None of its sheets has data.');
  const listed = (some: readonly Sheet[]): string => some.map(({ name }) => excerpt(name)).join(', ');
  const choices = sheets.map(({ name }) => ({ label: `Read ${name}`, options: { sheet: name } }));
  const candidates = sheets.filter((sheet) =>
    options.sheet === undefined ? sheets.length === 1 || !isRemarks(sheet) : sheet.name === options.sheet,
  );
  const chosen = candidates.length === 1 ? candidates[0] : undefined;
  if (!chosen) {
    const problem =
      options.sheet === undefined
        ? `${sheets.length} sheets have data: ${listed(sheets)}.`
        : `No sheet named ${excerpt(options.sheet)} has data.`;
    throw new ImportProblem(problem, choices);
  }
  const others = sheets.filter((sheet) => sheet !== chosen);
  if (others.length > 0) {
    findings.notes.push({
      text: `Sheet ${excerpt(chosen.name)} is read, and not ${listed(others)}.`,
      important: true,
    });
  }
  return chosen;
}
