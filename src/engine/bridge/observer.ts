import type { CatalogFunction } from '../../catalog/function-definition.ts';
import type { Outcome, RunRequest } from '../api.ts';
import { DEFAULT_TUNING, type FunctionProfile, type Tuning } from '../observation.ts';
import { TraceRecorder } from './trace-recorder.ts';

/** How one statement is to be run, and what is recorded of it. */
export class Observer {
  readonly tuning: Tuning;
  readonly #profiles: Map<number, FunctionProfile> | undefined;
  trace: TraceRecorder | undefined;

  constructor({ tuning, profile, trace }: Pick<RunRequest, 'tuning' | 'profile' | 'trace'> = {}) {
    const setting = (key: keyof Tuning): number =>
      Math.max(1, Math.floor(tuning?.[key] || DEFAULT_TUNING[key]));
    this.tuning = {
      batchSize: setting('batchSize'),
      concurrency: setting('concurrency'),
      rowsPerState: setting('rowsPerState'),
    };
    this.#profiles = profile ? new Map() : undefined;
    this.trace = trace ? new TraceRecorder() : undefined;
  }

  /** Undefined unless the statement is being profiled. */
  profileOf({ id, name }: Pick<CatalogFunction, 'id' | 'name'>): FunctionProfile | undefined {
    if (this.#profiles && !this.#profiles.has(id)) {
      const counts = { rows: 0, batches: 0, nullInputs: 0, nullResults: 0, errors: 0 };
      this.#profiles.set(id, { functionId: id, name, ...counts, coldStartMs: 0, codeMs: 0, conversionMs: 0 });
    }
    return this.#profiles?.get(id);
  }

  /** Forgets an attempt at the statement that has been given up. */
  restart(): void {
    this.#profiles?.clear();
    this.trace &&= new TraceRecorder();
  }

  report(): Pick<Outcome, 'profile' | 'trace'> {
    return { profile: this.#profiles && [...this.#profiles.values()], trace: this.trace?.report() };
  }
}
