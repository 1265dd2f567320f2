import type { FunctionProfile } from '../../engine/observation.ts';

const MEASURES = [
  'rows',
  'batches',
  'nullInputs',
  'nullResults',
  'errors',
  'coldStartMs',
  'codeMs',
  'conversionMs',
] as const satisfies readonly (keyof FunctionProfile)[];

/** Adds up each function's work over several statements. */
export function totalByFunction(profiles: readonly FunctionProfile[]): FunctionProfile[] {
  const totals = new Map<number, FunctionProfile>();
  for (const profile of profiles) {
    const total = totals.get(profile.functionId);
    if (total) for (const measure of MEASURES) total[measure] += profile[measure];
    else totals.set(profile.functionId, { ...profile });
  }
  return [...totals.values()];
}

export interface Spread {
  readonly least: number;
  readonly median: number;
  readonly most: number;
}

/** A browser's clock may not move at all during a short query. */
const LEAST_MS = 0.01;

/** Of an odd number of timings. */
export function rowsPerSecond(rows: number, timings: readonly number[]): Spread {
  const rates = timings.map((ms) => (rows * 1000) / Math.max(ms, LEAST_MS)).sort((a, b) => a - b);
  return { least: rates[0]!, median: rates[rates.length >> 1]!, most: rates.at(-1)! };
}
