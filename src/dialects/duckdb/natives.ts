import { bridgeCall, carry } from '../../compiler/bridge-sql.ts';
import type { NativeFunction } from '../../compiler/dialect.ts';
import type { Sql } from '../../compiler/sql-text.ts';
import { SqlError } from '../../sql/sql-error.ts';
import { BOOLEAN, TEXT } from '../../sql/types.ts';
import { JSON_NATIVES } from './json/json-natives.ts';

/** Fails with a message. DuckDB's own `error` is volatile, which would forbid reusing the caller's alias. */
export const REFUSE: NativeFunction = {
  name: 'refuse',
  parameters: [TEXT],
  returns: BOOLEAN,
  call([message]) {
    throw new SqlError(message as string);
  },
};

export const NATIVES: readonly NativeFunction[] = [REFUSE, ...JSON_NATIVES];

export function callNative(native: NativeFunction, args: readonly Sql[]): Sql {
  const inputs = args.map((arg, index) => carry(arg, native.parameters[index] ?? native.rest!));
  return bridgeCall({ op: 'native', id: NATIVES.indexOf(native), inputs, returns: native.returns });
}
