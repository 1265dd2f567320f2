import type { Outcome } from '../../engine/api.ts';
import { failureText } from '../../engine/failure.ts';
import type { Supervisor } from '../../engine/supervisor.ts';
import { type Location, locate, type SourceFile } from '../../sql/source.ts';
import { displayText } from '../../values/format.ts';
import { type Table, tableRows } from '../../values/table.ts';
import { type Expectation, parseSlt } from './parse-slt.ts';

export interface SltResult {
  readonly location: Location;
  readonly passed: boolean;
  readonly expected: string;
  readonly actual: string;
}

/** Runs every record in order, on the engine's database as it stands. */
export async function runSlt(engine: Supervisor, file: SourceFile): Promise<SltResult[]> {
  const results: SltResult[] = [];
  for (const { header, sql, expected } of parseSlt(file)) {
    const outcomes = await engine.run({ file, range: sql, verbatim: true });
    results.push({ location: locate(file, header), ...judge(expected, outcomes.at(-1)) });
  }
  return results;
}

const squeeze = (line: string): string => line.trim().replace(/\s+/g, ' ');

function judge(expectation: Expectation, outcome: Outcome | undefined): Omit<SltResult, 'location'> {
  const error = outcome?.failure && failureText(outcome.failure);
  const actual = error ?? (outcome?.rows ? rowLines(outcome.rows).join('\n') : (outcome?.summary ?? ''));
  switch (expectation.kind) {
    case 'ok':
      return { passed: error === undefined, expected: 'success', actual };
    case 'count': {
      const count = Number(
        /([\d,]+) rows?$/.exec(outcome?.summary ?? '')?.[1]?.replaceAll(',', '') ?? outcome?.rows?.rowCount,
      );
      return { passed: count === expectation.count, expected: `${expectation.count} rows`, actual };
    }
    case 'error': {
      const passed = error !== undefined && new RegExp(expectation.pattern, 's').test(error);
      return { passed, expected: `an error like: ${expectation.pattern}`, actual };
    }
    case 'rows': {
      const arrange = (lines: readonly string[]): string => {
        const squeezed = lines.map(squeeze);
        if (expectation.sort === 'valuesort')
          return squeezed
            .flatMap((line) => line.split(' '))
            .sort()
            .join('\n');
        return (expectation.sort === 'rowsort' ? squeezed.sort() : squeezed).join('\n');
      };
      const expected = arrange(expectation.lines);
      const rows = outcome?.rows && arrange(rowLines(outcome.rows));
      return { passed: rows === expected, expected, actual: rows ?? actual };
    }
  }
}

function rowLines(table: Table): string[] {
  return Array.from(tableRows(table), (row) =>
    row.map((value, index) => displayText(value, table.columns[index]!.type) || '(empty)').join(' '),
  );
}
