import type { Value } from '../../values/value.ts';
import { type Program, Step } from '../protocol.ts';
import { FaultError, type LoadedFunction } from '../runtime.ts';
import { copyState, keepFields } from './aggregate-state.ts';
import {
  argumentReader,
  blame,
  isPromise,
  resultColumn,
  resultConverter,
  type UserFunction,
} from './user-call.ts';

export function aggregateFunction(
  program: Program,
  exported: (name: string) => UserFunction,
): LoadedFunction {
  const createState = exported('create_state');
  const accumulate = exported('accumulate');
  const merge = exported('merge');
  const finish = exported('finish');
  const readArguments = argumentReader(program);
  const convert = resultConverter(program.returns);
  const portable = (state: unknown): unknown =>
    program.stateFields ? keepFields(state, program.stateFields) : state;
  let slots: unknown[] = [];

  const take = (slot: number): unknown => {
    const state = slots[slot];
    slots[slot] = undefined;
    return state;
  };

  return {
    async aggregate(steps, columns) {
      const args = readArguments(columns);
      const results: Value[] = [];
      for (let at = 0; at < steps.length; at += 3) {
        const step = steps[at]!;
        const slot = steps[at + 1]!;
        const operand = steps[at + 2]!;
        const row = step === Step.accumulate ? operand : undefined;
        if (step === Step.drop) {
          take(slot);
          continue;
        }
        try {
          let value: unknown;
          if (row !== undefined) {
            value =
              args.length === 1
                ? accumulate(slots[slot], args[0]![row])
                : accumulate(slots[slot], ...args.map((column) => column[row]));
          } else if (step === Step.create) value = createState();
          else if (step === Step.merge) value = merge(portable(slots[slot]), portable(take(operand)));
          else if (step === Step.copy) value = copyState(slots[operand]);
          else value = finish(take(slot));
          if (isPromise(value)) value = await value;

          if (step === Step.finish) results.push(convert(value));
          else if (value === undefined) throw forgotState(step, row);
          else slots[slot] = value;
        } catch (error) {
          throw blame(error, row);
        }
      }
      return resultColumn(results, program.returns);
    },
    release() {
      slots = [];
    },
  };
}

function forgotState(step: number, row: number | undefined): FaultError {
  const name = step === Step.create ? 'create_state' : step === Step.merge ? 'merge' : 'accumulate';
  return new FaultError({
    stage: 'code',
    message: `${name} must return the state, but it returned nothing`,
    row,
  });
}
