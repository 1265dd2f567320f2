import { DuckDbError } from '../compiler/duckdb-error.ts';
import type { Statement } from '../sql/script.ts';
import { SqlError } from '../sql/sql-error.ts';
import { Observer } from './bridge/observer.ts';
import { BlamedCall } from './bridge/sql-calls.ts';
import type { Session } from './session.ts';

/** A statement that took longer to fail is not worth running twice. */
const MAX_FAILED_MS = 2000;

/**
 * DuckDB's error does not say which call of a SQL function raised it. So the statement runs again with each
 * such call guarded, in silence and in a transaction that is rolled back.
 */
export async function blameSqlCall(
  session: Session,
  statement: Statement,
  error: SqlError,
  failedAfterMs: number,
): Promise<SqlError> {
  const { database, planner, sandboxes, bridge, functions } = session;
  const options = session.planOptions('own');
  const mayBeToBlame = functions.catalog.functions.some(
    ({ language, kind }) => language === 'sql' && kind === 'scalar',
  );
  if (!mayBeToBlame || !options.canRetry || failedAfterMs > MAX_FAILED_MS) return error;
  session.release();
  sandboxes.beginStatement(new Observer(), { muted: true });
  try {
    const plan = await planner.plan(statement, { ...options, watch: 'blame' });
    if ((plan.kind !== 'query' && plan.kind !== 'command') || !plan.watched) return error;
    // Sharing a subexpression would lift it out of its guard.
    database.runBlocking("SET disabled_optimizers = 'common_subexpressions'; BEGIN");
    try {
      database.run((plan.fallback ?? plan.sql).text);
    } finally {
      database.succeeds('ROLLBACK');
      database.succeeds('RESET disabled_optimizers');
    }
  } catch (again) {
    if (!(again instanceof DuckDbError || again instanceof SqlError)) throw again;
  }
  const call = bridge.failure;
  return call instanceof BlamedCall
    ? new SqlError(`${call.message} failed: ${error.message}`, { ...error.details, ...call.details })
    : error;
}
