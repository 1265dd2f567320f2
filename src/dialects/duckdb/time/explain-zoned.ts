import { ONLY_UTC } from './utc.ts';

const CAST_HINT = 'Cast the value to TIMESTAMP first, as in t::TIMESTAMP. That gives its time in UTC.';

/** Words an error that comes of using a TIMESTAMPTZ in a way that the rewriter does not cover. */
export function explainZoned(message: string): { message: string; hint: string } | undefined {
  const named = /value "(.*)" has a timestamp that is not UTC/s.exec(message)?.[1];
  if (named !== undefined)
    return {
      message: `'${named}' names a time zone. ${ONLY_UTC}`,
      hint: 'Write its offset instead, as in -05:00.',
    };

  const call = /^No function matches the given name and argument types '(.*?)'\. You might/s.exec(
    message,
  )?.[1];
  if (call?.includes('WITH TIME ZONE'))
    return { message: `${call} is not available here, where DuckDB has no icu extension.`, hint: CAST_HINT };
  const target = /Unimplemented type for cast \(TIMESTAMP WITH TIME ZONE -> (\w+)\)/.exec(message)?.[1];
  if (target !== undefined)
    return { message: `A TIMESTAMPTZ cannot be cast to ${target} here.`, hint: CAST_HINT };
  if (/required extension 'icu'/.test(message))
    return {
      message: "This use of a time zone needs DuckDB's icu extension, which is not available here.",
      hint: CAST_HINT,
    };
  return undefined;
}
