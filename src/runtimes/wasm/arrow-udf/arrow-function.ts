// A function of the Arrow UDF interface: it takes a whole batch as an Arrow IPC file, and answers in kind.
import { RecordBatchFileWriter } from 'apache-arrow';
import { arrowBatch } from '../../../values/arrow-writer.ts';
import { decodeColumn, encodeColumn } from '../../../values/column.ts';
import { type Value, ValueError } from '../../../values/value.ts';
import { conversionClock } from '../../conversion-clock.ts';
import { type Program, replyType } from '../../protocol.ts';
import { FaultError, type LoadedFunction } from '../../runtime.ts';
import { atRow } from '../faults.ts';
import { type Log, type ModuleInstance, restarting } from '../module-instance.ts';
import type { WasmModule } from '../module-loader.ts';
import { checkInterfaceExports, exchange } from './exchange.ts';
import { scalarReply, TableReply } from './replies.ts';
import { findArrowExport } from './signatures.ts';

const timed = conversionClock.timed.bind(conversionClock);

type Arguments = readonly (readonly Value[])[];

export function arrowFunction(program: Program, module: WasmModule, log: Log): LoadedFunction {
  const { symbol, parameters, valueType } = findArrowExport(program, module);
  const isTable = program.kind === 'table';
  checkInterfaceExports(module, symbol, isTable);
  const asRecord = (value: Value): Value => (valueType === program.returns ? (value ?? []) : [value]);

  const evaluate = (instance: ModuleInstance, args: Arguments, rows: number): Value[] => {
    const input = timed(inputFile)(parameters, args, rows);
    if (isTable) {
      const reply = new TableReply(valueType, rows);
      exchange(
        instance,
        { symbol, isTable },
        input,
        timed((file: Uint8Array) => reply.add(file)),
      );
      return reply.valuesByRow.map((values) => values.map(asRecord));
    }
    let values: Value[] = [];
    exchange(instance, { symbol, isTable }, input, (file) => {
      values = timed(scalarReply)(file, valueType, rows);
    });
    return values;
  };

  /** A panic does not say which row caused it. So parts of the batch are tried again, silently and apart. */
  const findRow = (args: Arguments, rows: number, message: string): number | undefined => {
    const withSpare = restarting(
      module,
      () => false,
      (instance) => instance,
    );
    const fails = (start: number, end: number): boolean => {
      try {
        const part = args.map((values) => values.slice(start, end));
        withSpare((instance) => evaluate(instance, part, end - start));
        return false;
      } catch (error) {
        return (error as Error).message === message;
      }
    };
    let [start, end] = [0, rows];
    while (end - start > 1) {
      const middle = (start + end) >> 1;
      if (fails(start, middle)) end = middle;
      else start = middle;
    }
    return rows === 1 || fails(start, end) ? start : undefined;
  };

  const withInstance = restarting(module, log, (instance) => instance);
  return {
    call(columns, rows) {
      if (rows === 0) return encodeColumn([], replyType(program));
      const args = columns.map((column, index) =>
        timed(decodeColumn)(column, program.parameters[index]!.type),
      );
      try {
        const results = withInstance((instance) => evaluate(instance, args, rows));
        return timed(encodeColumn)(results, replyType(program));
      } catch (error) {
        if (!(error instanceof FaultError) || error.fault.row !== undefined) throw error;
        throw atRow(error, findRow(args, rows, error.message));
      }
    },
  };
}

function inputFile(...batch: Parameters<typeof arrowBatch>): Uint8Array {
  try {
    return RecordBatchFileWriter.writeAll([arrowBatch(...batch)]).toUint8Array(true);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new FaultError({ stage: 'argument', message: error.message, row: error.row });
  }
}
