import type { CodeFrame } from '../protocol.ts';
import { FaultError } from '../runtime.ts';

const MAX_LISTED = 30;

export function codeFault(message: string, frames?: readonly CodeFrame[]): FaultError {
  return new FaultError({ stage: 'code', message, frames });
}

export function resultFault(message: string, row?: number): FaultError {
  return new FaultError({ stage: 'result', message, row });
}

export function atRow({ fault }: FaultError, row: number | undefined): FaultError {
  return new FaultError({ ...fault, row });
}

/** Names for a message. A module may have thousands. */
export function listed(names: readonly string[]): string {
  const rest = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
