import type { Value } from '../../values/value.ts';
import { type Program, Step } from '../protocol.ts';
import { FaultError, type LoadedFunction } from '../runtime.ts';
import { copyState, keepFields, serialiseState } from './aggregate-state.ts';
import { show } from './show.ts';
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
  retracts: boolean,
): LoadedFunction {
  const createState = exported('create_state');
  const accumulate = exported('accumulate');
  const merge = exported('merge');
  const finish = exported('finish');
  const readArguments = argumentReader(program);
  const convert = resultConverter(program.returns);
  const portable = (state: unknown): unknown => (program.state ? keepFields(state, program.state) : state);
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
        const row = step === Step.accumulate || step === Step.retract ? operand : undefined;
        if (step === Step.drop) {
          take(slot);
          continue;
        }
        try {
          let value: unknown;
          if (row !== undefined) {
            const fold = step === Step.accumulate ? accumulate : exported('retract');
            value =
              args.length === 1
                ? fold(slots[slot], args[0]![row])
                : fold(slots[slot], ...args.map((column) => column[row]));
          } else if (step === Step.create) value = createState();
          else if (step === Step.merge) value = merge(portable(slots[slot]), portable(take(operand)));
          else if (step === Step.copy) value = copyState(slots[operand]);
          else if (step === Step.serialise) value = serialiseState(slots[slot], program.state);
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
    retracts,
    describeState: (slot) => show(slots[slot]),
    release() {
      slots = [];
    },
  };
}

function forgotState(step: number, row: number | undefined): FaultError {
  const name = step === Step.create ? 'create_state' : Object.keys(Step)[step];
  return new FaultError({
    stage: 'code',
    message: `${name} must return the state, but it returned nothing`,
    row,
  });
}
