import type { CatalogFunction } from '../../catalog/function-definition.ts';
import { type Fault, type Request, replyType } from '../../runtimes/protocol.ts';
import { FaultError } from '../../runtimes/runtime.ts';
import type { SqlError } from '../../sql/sql-error.ts';
import { valueCheck } from '../../values/check.ts';
import { type Column, decodeColumn, pickRows } from '../../values/column.ts';
import { columnBuffers, readColumns } from '../../values/column-buffers.ts';
import { briefText } from '../../values/format.ts';
import { type Value, ValueError } from '../../values/value.ts';
import { fromCarrier, toCarrier } from './carriers.ts';
import { type CodeOrigin, faultError } from './fault-report.ts';
import { type Deployment, malformedReply, type Sandboxes } from './sandboxes.ts';

/** Runs one catalog function in its sandbox. Every failure becomes an error that names the call. */
export class FunctionRunner {
  readonly entry: CatalogFunction;
  readonly #deployment: Deployment;
  readonly #sandboxes: Sandboxes;

  constructor(entry: CatalogFunction, deployment: Deployment, sandboxes: Sandboxes) {
    this.entry = entry;
    this.#deployment = deployment;
    this.#sandboxes = sandboxes;
  }

  /** Runs the code's top level, so that a syntax error or a missing handler shows at once. */
  load(): void {
    try {
      this.#sandboxes.load(this.#deployment);
    } catch (error) {
      throw error instanceof FaultError ? this.#report(error.fault, `Loading ${this.entry.name}`) : error;
    }
  }

  /** The argument columns among a bridge call's inputs. */
  arguments(carried: readonly Column[]): Column[] {
    return this.entry.parameters.map(({ name, type }, index) => {
      try {
        return fromCarrier(carried[index]!, type);
      } catch (error) {
        if (!(error instanceof ValueError)) throw error;
        throw this.#report({ stage: 'argument', message: `for ${name}, ${error.message}` }, this.entry.name);
      }
    });
  }

  /** Whether STRICT keeps this row from the code. */
  skips(args: readonly Column[], row: number): boolean {
    return this.entry.strict && args.some(({ valid }) => valid[row] === 0);
  }

  /** Calls a scalar or table function, and gives the column that goes back to DuckDB. */
  call(args: readonly Column[], rows: number): Column {
    const type = replyType(this.entry);
    if (!this.entry.strict || args.every(({ valid }) => !valid.includes(0))) {
      return this.#blaming(args, () => toCarrier(this.#request('call', [], args, rows, rows), type));
    }
    const called: number[] = [];
    const places = Array.from({ length: rows }, (_, row) =>
      this.skips(args, row) ? -1 : called.push(row) - 1,
    );
    const picked = args.map((column, index) => pickRows(column, this.entry.parameters[index]!.type, called));
    const results = this.#blaming(picked, () => {
      const reply = this.#request('call', [], picked, called.length, called.length);
      return pickRows(reply, type, places);
    });
    return this.#blaming(args, () => toCarrier(results, type));
  }

  /** Runs an aggregate's steps, and gives the results of the `finishes` that finish. */
  aggregate(steps: Int32Array, args: readonly Column[], rows: number, finishes: number): Value[] {
    const { returns } = this.entry;
    return this.#blaming(args, () => {
      const reply = this.#request('aggregate', [steps], args, rows, finishes);
      return decodeColumn(reply, returns).map(valueCheck(returns));
    });
  }

  #request(
    op: 'call' | 'aggregate',
    first: ArrayBufferView[],
    args: readonly Column[],
    rows: number,
    replyRows: number,
  ): Column {
    const request: Request = { op, id: this.entry.id, rows };
    const buffers = this.#sandboxes.request(this.#deployment, request, [
      ...first,
      ...args.flatMap(columnBuffers),
    ]);
    try {
      return readColumns(buffers, [replyType(this.entry)], replyRows)[0]!;
    } catch (error) {
      this.#sandboxes.discard(this.#deployment.runtime);
      throw malformedReply((error as Error).message);
    }
  }

  #blaming<Result>(args: readonly Column[], action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof FaultError || error instanceof ValueError)) throw error;
      const fault: Fault =
        error instanceof FaultError
          ? error.fault
          : { stage: 'result', message: error.message, row: error.row };
      // The rows of an aggregate's results are not those of its arguments.
      const row = this.entry.kind === 'aggregate' && fault.stage === 'result' ? undefined : fault.row;
      throw this.#report(fault, this.#callText(args, row));
    }
  }

  #callText(args: readonly Column[], row: number | undefined): string {
    if (row === undefined || args.some(({ valid }) => row >= valid.length)) return this.entry.name;
    const texts = this.entry.parameters.map(({ type }, index) =>
      briefText(decodeColumn(args[index]!, type)[row]!, type),
    );
    return `${this.entry.name}(${texts.join(', ')})`;
  }

  #report(fault: Fault, subject: string): SqlError {
    const { body, statement, location } = this.entry;
    const start = body.kind === 'inline' ? body.start : location;
    const origin: CodeOrigin = {
      program: this.#deployment.program,
      file: statement.file,
      start,
      fallback: location,
    };
    return faultError(fault, subject, origin);
  }
}
