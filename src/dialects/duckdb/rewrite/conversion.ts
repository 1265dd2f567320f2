import { cast } from '../../../compiler/bridge-sql.ts';
import { type Sql, sql } from '../../../compiler/sql-text.ts';
import { typeName } from '../../../sql/duckdb-types.ts';
import { quoteText } from '../../../sql/quote.ts';
import { type SqlType, TIMESTAMP } from '../../../sql/types.ts';
import { callNative, REFUSE } from '../natives.ts';

/** Whether `convert` mentions its value more than once. */
export function isChecked(to: SqlType, from?: SqlType): boolean {
  return to.kind === 'integer' && from?.kind !== 'integer';
}

/**
 * Casts an argument or result of a SQL function. A cast would round a fraction to an integer, so that is refused
 * with `complaint`. The check folds away when the value turns out to be an integer already.
 */
export function convert(value: Sql, to: SqlType, complaint: string, from?: SqlType): Sql {
  // Without icu, a TIMESTAMPTZ becomes a DATE only by way of TIMESTAMP.
  if (from?.kind === 'timestamptz' && to.kind === 'date') return cast(cast(value, TIMESTAMP), to);
  if (!isChecked(to, from)) return cast(value, to);
  const reason = quoteText(` does not fit ${typeName(to)}: it is not a whole number`);
  const refusal = callNative(REFUSE, [
    sql`${quoteText(`${complaint} `)} || CAST(${value} AS VARCHAR) || ${reason}`,
  ]);
  const isFraction = sql`system.main.typeof(${value}) NOT LIKE '%INT%' AND TRY_CAST(${value} AS DOUBLE) % 1 <> 0`;
  return sql`CASE WHEN ${isFraction} THEN ${cast(refusal, to)} ELSE ${cast(value, to)} END`;
}
