import type { FunctionDefinition } from '../catalog/function-definition.ts';
import type { Dialect } from '../compiler/dialect.ts';
import type { Failure } from '../engine/api.ts';
import type { TracebackFrame } from '../sql/sql-error.ts';
import { reasonOf } from './answers.ts';

/**
 * Why a call failed. `refusal`: its own code raised the error. `limit`: it took too much time, memory or stack.
 * `uncalled`: the input never reached it. `crash`: anything else, which is likely a bug.
 */
export type Blame = 'refusal' | 'limit' | 'uncalled' | 'crash';

const LIMIT =
  /out of memory|MemoryError|which is the limit|more than [\d,]+ rows|maximum recursion depth|call stack|too much recursion/i;

export function blameFor(
  failure: Failure,
  functions: readonly FunctionDefinition[],
  dialect: Dialect,
): Blame {
  const { kind, stage, message, traceback } = failure;
  if (kind !== 'error' || LIMIT.test(reasonOf(failure))) return 'limit';
  if (stage === 'binding' || stage === 'argument') return 'uncalled';
  const frame = traceback.at(-1);
  const deliberate =
    stage === undefined
      ? functions.some((entry) => entry.language === 'sql' && dialect.testing.raises(entry, message))
      : // Only a `throw` can give something that is not an error.
        stage === 'code' &&
        (frame ? raisesHere(frame, reasonOf(failure)) : reasonOf(failure).startsWith('threw '));
  return deliberate ? 'refusal' : 'crash';
}

/** The place matters, since one line may both raise an error and crash. A frame's location runs to the line's end. */
function raisesHere({ code, location }: TracebackFrame, reason: string): boolean {
  if (reason.startsWith('AssertionError')) return /\bassert\b/.test(code);
  const at = Math.max(0, code.length - (location.endColumn - location.column));
  return (
    /\bthrow\s+(?:new\s+)?$/.test(code.slice(0, at)) || /^(?:raise|throw|new \w*Error)\b/.test(code.slice(at))
  );
}
