import type { ArgumentColumns, UserFunction } from './user-call.ts';

/** Where a loop stands. `other` is the result that ended it, if that was not a number. */
export interface LoopState {
  row: number;
  other: unknown;
}

type NumberLoop = (
  handler: UserFunction,
  args: ArgumentColumns,
  results: Float64Array,
  state: LoopState,
) => void;

/**
 * Makes a loop that calls a handler from `state.row` on, for as long as it gives numbers. Each function gets a
 * newly compiled one, with a source of its own, so that the JavaScript engine sees one handler there and inlines it.
 */
export function numberLoop(parameterCount: number): NumberLoop {
  const columns = Array.from({ length: parameterCount }, (_, index) => `column${index}`);
  const body = `
    const [${columns}] = args;
    let row = state.row;
    try {
      for (; row < results.length; row++) {
        const result = handler(${columns.map((column) => `${column}[row]`)});
        if (typeof result !== 'number') return void (state.other = result);
        results[row] = result;
      }
    } finally {
      state.row = row;
    }
    // ${Math.random()}`;
  return new Function('handler', 'args', 'results', 'state', body) as NumberLoop;
}
