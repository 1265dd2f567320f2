import type { Trace, TraceEvent } from '../../engine/observation.ts';

/** Steps that hand one state along, and their place in a grid where states flow right and down. */
export interface StateBox {
  /** Indexes into the trace's events. */
  readonly steps: readonly number[];
  /** What its first step takes: nothing for create, one box for finish, and two for merge, the earlier first. */
  readonly inputs: readonly StateBox[];
  readonly row: number;
  readonly column: number;
}

/** All the steps that led to one result, to a failure, or to a state that was left unfinished. */
export interface MergeTree {
  readonly ending: 'finished' | 'failed' | 'unfinished';
  /** It belongs to a window, whose frames share steps by copying states. */
  readonly windowed: boolean;
  /** Indexes into the trace's events, in the order in which they ran. The last is the root. */
  readonly steps: readonly number[];
  /** Each comes after its inputs. */
  readonly boxes: readonly StateBox[];
  /** The rows that it accumulated and did not retract. */
  readonly rows: number;
}

/** The trees of one aggregate, or of all, in the order in which they ended. */
export function mergeTrees({ events }: Trace, functionId?: number): MergeTree[] {
  const taken = new Set(events.flatMap(({ inputs }) => inputs));
  return events.flatMap((event, index) =>
    event.action === 'call' || taken.has(index) || (functionId ?? event.functionId) !== event.functionId
      ? []
      : treeTo(events, index),
  );
}

/** The one to look at first: a failure, or else the result that took the most steps. */
export function mostTelling(trees: readonly MergeTree[]): MergeTree | undefined {
  const rank = ({ ending }: MergeTree): number => ['failed', 'finished', 'unfinished'].indexOf(ending);
  return trees.toSorted((a, b) => rank(a) - rank(b) || b.steps.length - a.steps.length)[0];
}

function treeTo(events: readonly TraceEvent[], root: number): MergeTree {
  const boxes: StateBox[] = [];
  let leaves = 0;
  const place = (last: number): StateBox => {
    const steps = [last];
    while (!opensBox(events[steps[0]!]!)) steps.unshift(events[steps[0]!]!.inputs[0]!);
    const inputs = events[steps[0]!]!.inputs.map(place);
    const box = { steps, inputs, ...(inputs.length > 0 ? after(inputs) : { row: leaves++, column: 0 }) };
    boxes.push(box);
    return box;
  };
  place(root);

  const steps = boxes.flatMap((box) => box.steps).sort((a, b) => a - b);
  const count = (wanted: TraceEvent['action']): number =>
    steps.filter((step) => events[step]!.action === wanted).length;
  const { action, error } = events[root]!;
  return {
    ending: error !== undefined ? 'failed' : action === 'finish' ? 'finished' : 'unfinished',
    windowed: count('copy') > 0,
    steps,
    boxes,
    rows: count('accumulate') - count('retract'),
  };
}

/** A merge stands right of its later input, and under the earlier if it can. So a run of merges makes one column. */
function after([first, later]: readonly StateBox[]): Pick<StateBox, 'row' | 'column'> {
  const { row, column } = first!;
  if (later) return { row: later.row, column: Math.max(column, later.column + 1) };
  return column === 0 ? { row, column: 1 } : { row: row + 1, column };
}

function opensBox({ action, inputs }: TraceEvent): boolean {
  return action === 'finish' || inputs.length !== 1;
}
