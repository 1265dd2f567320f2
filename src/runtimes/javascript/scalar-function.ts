import type { Column } from '../../values/column.ts';
import type { Value } from '../../values/value.ts';
import type { Program } from '../protocol.ts';
import type { LoadedFunction } from '../runtime.ts';
import {
  type ArgumentColumns,
  argumentReader,
  blame,
  callWithRow,
  isPromise,
  resultColumn,
  resultConverter,
  type UserFunction,
} from './user-call.ts';

export function scalarFunction(program: Program, handler: UserFunction): LoadedFunction {
  const readArguments = argumentReader(program);
  const convert = resultConverter(program.returns);

  /** Finishes a batch whose row `first` gave a promise. Of several failures, the earliest row's is reported. */
  const finishAsync = async (
    args: ArgumentColumns,
    results: Value[],
    first: number,
    promise: unknown,
    concurrency: number,
  ): Promise<Column> => {
    const failures: { row: number; error: unknown }[] = [];
    let next = first;
    const work = async (): Promise<void> => {
      while (next < results.length && failures.length === 0) {
        const row = next++;
        try {
          results[row] = convert(await (row === first ? promise : callWithRow(handler, args, row)), row);
        } catch (error) {
          failures.push({ row, error });
        }
      }
    };
    await Promise.all(Array.from({ length: Math.min(concurrency, results.length) }, work));
    const [failure] = failures.sort((a, b) => a.row - b.row);
    if (failure) throw blame(failure.error, failure.row);
    return resultColumn(results, program.returns);
  };

  return {
    call(columns, rows, concurrency) {
      const args = readArguments(columns);
      const results = new Array<Value>(rows);
      let row = 0;
      try {
        for (; row < rows; row++) {
          const result = callWithRow(handler, args, row);
          if (isPromise(result)) return finishAsync(args, results, row, result, concurrency);
          results[row] = convert(result, row);
        }
      } catch (error) {
        throw blame(error, row);
      }
      return resultColumn(results, program.returns);
    },
  };
}
