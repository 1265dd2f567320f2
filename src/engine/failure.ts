import type { Location } from '../sql/source.ts';
import { SqlError } from '../sql/sql-error.ts';
import type { Failure } from './api.ts';

/** The user or a timeout ended the statement. */
export class Interrupted extends SqlError {
  readonly kind: 'stopped' | 'timeout';

  constructor(kind: 'stopped' | 'timeout', timeoutSeconds?: number) {
    super(
      kind === 'stopped'
        ? 'Stopped.'
        : `Cancelled: the statement ran past the timeout of ${timeoutSeconds} s.`,
    );
    this.kind = kind;
  }
}

export function failureOf(error: SqlError, location: Location): Failure {
  return {
    kind: error instanceof Interrupted ? error.kind : 'error',
    message: error.message,
    hint: error.details.hint,
    location: error.details.location ?? location,
    traceback: error.details.traceback ?? [],
    stage: error.details.stage,
    reason: error.details.reason,
  };
}

/** A failure as plain text, with its place, traceback and hint. */
export function failureText({ message, location, traceback, hint }: Failure): string {
  const place = ({ file, line }: Location): string => `${file}, line ${line}`;
  const frames = traceback.map(
    ({ name, location, code }) => `  at ${place(location)}, in ${name}\n    ${code}`,
  );
  const places = frames.length > 0 ? frames : [`  at ${place(location)}, column ${location.column}`];
  return [message, ...places, ...(hint ? [`Hint: ${hint}`] : [])].join('\n');
}
