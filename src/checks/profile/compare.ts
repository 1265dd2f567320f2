import type { CatalogFunction } from '../../catalog/function-definition.ts';
import type { ComparisonSource } from '../../compiler/comparison-sql.ts';
import type { Dialect } from '../../compiler/dialect.ts';
import type { Failure, Outcome } from '../../engine/api.ts';
import type { Supervisor } from '../../engine/supervisor.ts';
import { tableRows } from '../../values/table.ts';
import { sharedParameters } from './compatibility.ts';

export const WARM_UP_ROUNDS = 2;
export const TIMED_ROUNDS = 5;
export const MAX_COMPARED_ROWS = 5_000_000;

/** The stored rows belong to this file, which no workspace has. */
const PATH = '(comparison)';

export interface ComparisonRequest {
  /** They must be comparable. The others' answers are checked against the first's. */
  readonly functions: readonly CatalogFunction[];
  readonly source: ComparisonSource;
  readonly rows: number;
}

/** Values are as SQL shows them. */
export interface Difference {
  /** They differ only in the last digits of floats. Otherwise such rows are not counted. */
  readonly rounding: boolean;
  readonly count: number;
  /** Those of the first row that differs. An aggregate has none. */
  readonly arguments: readonly string[];
  readonly expected: string;
  readonly actual: string;
}

export interface Measurement {
  readonly entry: CatalogFunction;
  /** Of the timed rounds. */
  readonly ms: readonly number[];
  /** Set if its answers are not those of the first function. */
  readonly difference: Difference | undefined;
}

export type Comparison =
  | { readonly kind: 'measured'; readonly rows: number; readonly measurements: readonly Measurement[] }
  | { readonly kind: 'failed'; readonly failure: Failure }
  | { readonly kind: 'no-rows' | 'stopped' };

export interface ComparisonContext {
  readonly engine: Pick<Supervisor, 'run' | 'forget'>;
  readonly dialect: Pick<Dialect, 'writeComparison'>;
  readonly signal: AbortSignal;
  /** Called before each turn, with the fraction of them that is done. */
  onTurn(entry: CatalogFunction, done: number): void;
}

class Ended extends Error {
  readonly comparison: Comparison;

  constructor(comparison: Comparison) {
    super();
    this.comparison = comparison;
  }
}

/** Times functions on the same rows. However it ends, the database is left as it was. */
export async function compare(request: ComparisonRequest, context: ComparisonContext): Promise<Comparison> {
  try {
    return await measure(request, context);
  } catch (error) {
    if (error instanceof Ended) return error.comparison;
    throw error;
  } finally {
    await context.engine.forget(PATH);
  }
}

async function measure(
  { functions, source, rows }: ComparisonRequest,
  context: ComparisonContext,
): Promise<Comparison> {
  const sql = context.dialect.writeComparison({
    source,
    rows,
    types: sharedParameters(functions).map(({ type }) => type),
    // A lateral call is made once for each distinct row, so repeats would count as work that was never done.
    distinct: functions[0]!.kind === 'table',
  });
  const stored = Number((await query(sql.store, context)).rows!.value(0, 0));
  if (stored === 0) return { kind: 'no-rows' };

  const runs = functions.map((): Outcome[] => []);
  const turns = (WARM_UP_ROUNDS + TIMED_ROUNDS) * functions.length;
  for (let turn = 0; turn < turns; turn++) {
    // Each round starts one function later, so that none always runs first.
    const at = (turn + Math.floor(turn / functions.length)) % functions.length;
    context.onTurn(functions[at]!, turn / turns);
    runs[at]!.push(await query(sql.checksum(functions[at]!), context));
  }

  const checksums = runs.map(([first]) => first!.rows!.value(0, 0));
  const measurements: Measurement[] = [];
  for (const [at, entry] of functions.entries()) {
    // Equal answers of different types have different checksums.
    const difference =
      checksums[at] === checksums[0]
        ? undefined
        : readDifference(await query(sql.difference(functions[0]!, entry), context));
    measurements.push({ entry, ms: runs[at]!.slice(WARM_UP_ROUNDS).map(({ ms }) => ms), difference });
  }
  return { kind: 'measured', rows: stored, measurements };
}

async function query(text: string, { engine, signal }: ComparisonContext): Promise<Outcome> {
  const last = signal.aborted
    ? undefined
    : (await engine.run({ file: { path: PATH, text }, verbatim: true })).at(-1);
  if (last?.failure && last.failure.kind !== 'stopped')
    throw new Ended({ kind: 'failed', failure: last.failure });
  if (!last || last.failure || signal.aborted) throw new Ended({ kind: 'stopped' });
  return last;
}

function readDifference({ rows }: Outcome): Difference | undefined {
  const [row] = tableRows(rows!);
  if (!row) return undefined;
  const [count, expected, actual, ...args] = row.slice(1).map((cell) => String(cell ?? 'NULL'));
  return {
    rounding: row[0] === true,
    count: Number(count),
    arguments: args,
    expected: expected!,
    actual: actual!,
  };
}
