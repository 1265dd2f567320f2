// What a run can be asked to record, and the ways in which it can be tuned.
import type { Value } from '../values/value.ts';

export interface Tuning {
  /** The most rows sent to a runtime at once. DuckDB hands over no more than 2,048. It never changes a result. */
  readonly batchSize: number;
  /** How many calls of an asynchronous function may be waiting at once. It never changes a result. */
  readonly concurrency: number;
  /** The rows that one state of an aggregate takes before it is merged. A correct aggregate does not notice it. */
  readonly rowsPerState: number;
}

export const DEFAULT_TUNING: Tuning = { batchSize: 2048, concurrency: 64, rowsPerState: 2048 };

/** The rows in one of DuckDB's vectors, which no setting has a reason to pass. */
export const MAX_TUNING = 2048;

/** One function's work in one statement. A SQL function has none, since it becomes part of the query. */
export interface FunctionProfile {
  readonly functionId: number;
  readonly name: string;
  /** The rows that reached its code. */
  rows: number;
  batches: number;
  /** Rows with a NULL argument, whether STRICT kept them from the code or not. */
  nullInputs: number;
  nullResults: number;
  errors: number;
  /** Starting its runtime, if that was not running, and loading its code. */
  coldStartMs: number;
  codeMs: number;
  /** Converting values, and passing them between workers. */
  conversionMs: number;
}

export type TraceAction =
  'call' | 'create' | 'accumulate' | 'merge' | 'copy' | 'finish' | 'retract' | 'serialise';

export interface TraceEvent {
  readonly functionId: number;
  readonly name: string;
  readonly action: TraceAction;
  /** The indexes of the earlier events whose states it takes. A merge has two, the earlier rows first. */
  readonly inputs: readonly number[];
  /** As the function's language shows them. */
  readonly arguments: readonly string[];
  /** The result, as SQL shows it, or the new state, as the language does. */
  value?: string;
  error?: string;
  readonly printed: string[];
}

export interface Trace {
  readonly events: readonly TraceEvent[];
  /** There were more than `MAX_TRACE_EVENTS`. */
  readonly truncated: boolean;
}

export const MAX_TRACE_EVENTS = 500;

/** One way to work out an aggregate's state. Numbers are indexes into the experiment's rows. */
export type StatePlan =
  | { readonly kind: 'create' }
  | { readonly kind: 'accumulate' | 'retract'; readonly state: StatePlan; readonly rows: readonly number[] }
  | { readonly kind: 'merge'; readonly earlier: StatePlan; readonly later: StatePlan }
  /** The state as it would be after a trip to another machine. */
  | { readonly kind: 'serialise'; readonly state: StatePlan };

/** Runs an aggregate by given plans, without SQL. Each plan has an outcome, whose one cell is the finished result. */
export interface Experiment {
  readonly functionId: number;
  readonly rows: readonly (readonly Value[])[];
  /** The outcome of one that retracts has no rows if the function does not define `retract`. */
  readonly plans: readonly StatePlan[];
}
