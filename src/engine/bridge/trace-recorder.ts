import type { CatalogFunction } from '../../catalog/function-definition.ts';
import { messageOf } from '../../host/host.ts';
import { MAX_TRACE_EVENTS, type Trace, type TraceAction, type TraceEvent } from '../observation.ts';

const MAX_TEXT_CHARACTERS = 1000;
const MAX_PRINTED_LINES = 20;

const cut = (text: string): string =>
  text.length > MAX_TEXT_CHARACTERS ? `${text.slice(0, MAX_TEXT_CHARACTERS).toWellFormed()}…` : text;

/** The slots whose states a step reads, and the one that it fills. */
export interface StateUse {
  readonly reads: readonly number[];
  readonly fills?: number | undefined;
}

/** Records the first calls of a statement. While it has room, they are made one at a time. */
export class TraceRecorder {
  readonly #events: TraceEvent[] = [];
  /** The event that made the state in each slot of each function. */
  readonly #makers = new Map<string, number>();
  #current: TraceEvent | undefined;
  #truncated = false;

  /** Whether a call that is about to be made can be recorded. */
  admit(): boolean {
    this.#truncated ||= this.#events.length >= MAX_TRACE_EVENTS;
    return !this.#truncated;
  }

  /** `perform` makes the call, and gives the text of its value. */
  record(
    { id, name }: CatalogFunction,
    action: TraceAction,
    args: readonly string[],
    perform: () => string,
    { reads, fills }: StateUse = { reads: [] },
  ): void {
    const inputs = reads.flatMap((slot) => this.#makers.get(`${id} ${slot}`) ?? []);
    const event: TraceEvent = { functionId: id, name, action, inputs, arguments: args.map(cut), printed: [] };
    if (fills !== undefined) this.#makers.set(`${id} ${fills}`, this.#events.length);
    this.#events.push(event);
    this.#current = event;
    try {
      event.value = cut(perform());
    } catch (error) {
      event.error = messageOf(error);
      throw error;
    } finally {
      this.#current = undefined;
    }
  }

  print(line: string): void {
    if (this.#current && this.#current.printed.length < MAX_PRINTED_LINES)
      this.#current.printed.push(cut(line));
  }

  report(): Trace {
    return { events: this.#events, truncated: this.#truncated };
  }
}
