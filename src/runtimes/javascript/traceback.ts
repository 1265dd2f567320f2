import type { CodeFrame } from '../protocol.ts';
import { FaultError } from '../runtime.ts';
import { show } from './show.ts';

/** The name under which a module appears in stack traces. */
export function sourceLabel(path: string | undefined): string {
  return `udf:/${encodeURIComponent(path ?? '').replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)}`;
}

/** Matches V8's `at name (label:1:2)` and `at label:1:2`, and the `name@label:1:2` of other engines. */
const FRAME = /^(?:\s*at (?:async )?(?:(.*?) \()?|(.*?)@)udf:\/([^:]*):(\d+):(\d+)\)?$/gm;

/** Blames user code for something that it threw. */
export function codeFault(thrown: unknown, row?: number): FaultError {
  if (!(thrown instanceof Error))
    return new FaultError({ stage: 'code', message: `threw ${show(thrown)}`, row });
  const frames = [...String(thrown.stack).matchAll(FRAME)].map(
    ([, v8Name, otherName, path, line, column]): CodeFrame => ({
      name: (v8Name ?? otherName)?.replace(/^(?:Module|Object)\./, '') || '<anonymous>',
      path: path ? decodeURIComponent(path) : undefined,
      line: Number(line),
      column: Number(column),
    }),
  );
  const message = `${thrown.name}: ${thrown.message}`.replace(/data:text\/javascript[^\s"]*/g, 'a module');
  return new FaultError({ stage: 'code', message, row, frames: frames.reverse() });
}
