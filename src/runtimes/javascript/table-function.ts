import { resultColumns } from '../../catalog/function-definition.ts';
import type { Field } from '../../sql/types.ts';
import type { Value } from '../../values/value.ts';
import { MAX_GENERATED_ROWS, type Program, replyType } from '../protocol.ts';
import { FaultError, type LoadedFunction } from '../runtime.ts';
import { show } from './show.ts';
import {
  argumentReader,
  blame,
  callWithRow,
  isPromise,
  resultColumn,
  resultConverter,
  type UserFunction,
} from './user-call.ts';

export function tableFunction(program: Program, handler: UserFunction): LoadedFunction {
  const readArguments = argumentReader(program);
  const convert = resultConverter(program.returns);
  const columns = resultColumns(program);

  return {
    async call(argumentColumns, rows) {
      const args = readArguments(argumentColumns);
      const results: Value[][] = [];
      let generated = 0;
      for (let row = 0; row < rows; row++) {
        const output: Value[] = [];
        const add = (item: unknown): void => {
          if (++generated > MAX_GENERATED_ROWS) {
            throw resultFault(
              `it gave more than ${MAX_GENERATED_ROWS.toLocaleString('en')} rows for one batch`,
              row,
            );
          }
          output.push(convert(asRecord(item, columns), row));
        };
        try {
          let items = callWithRow(handler, args, row);
          if (isPromise(items)) items = await items;
          if (hasMethod(items, Symbol.asyncIterator))
            for await (const item of items as AsyncIterable<unknown>) add(item);
          else if (hasMethod(items, Symbol.iterator))
            for (const item of items as Iterable<unknown>) add(item);
          else if (items !== null && items !== undefined) {
            throw resultFault(`${show(items)} is not a generator or an array of rows`, row);
          }
        } catch (error) {
          throw blame(error, row);
        }
        results.push(output);
      }
      return resultColumn(results, replyType(program));
    },
  };
}

function resultFault(message: string, row: number): FaultError {
  return new FaultError({ stage: 'result', message, row });
}

function hasMethod(value: unknown, key: symbol): boolean {
  return typeof value === 'object' && value !== null && key in value;
}

/** A row is an object or an array. With one column it may also be the bare value, and that reading wins. */
function asRecord(item: unknown, columns: readonly Field[]): unknown {
  const [only, second] = columns;
  if (!only || second) return item ?? columns.map(() => null);
  const { kind } = only.type;
  if (typeof item !== 'object' || item === null || kind === 'json') return [item];
  if (Array.isArray(item)) return kind === 'list' || kind === 'struct' ? [item] : item;
  const isField = only.type.kind === 'struct' && only.type.fields.some(({ name }) => name === only.name);
  return Object.hasOwn(item, only.name) && !isField && kind !== 'map' ? item : [item];
}
