import { expect, test } from 'vitest';
import { compare, TIMED_ROUNDS, WARM_UP_ROUNDS } from '../src/checks/profile/compare.ts';
import { areComparable, guessColumns, sharedParameters } from '../src/checks/profile/compatibility.ts';
import { rowsPerSecond } from '../src/checks/profile/figures.ts';
import { duckdb } from '../src/dialects/duckdb/dialect.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();
const { supervisor } = engine;
const ROUNDS = WARM_UP_ROUNDS + TIMED_ROUNDS;
const GENERATED = { kind: 'generated' };

async function define(script) {
  await engine.rows(script);
  return (await supervisor.snapshot()).functions;
}

/** Also checks that nothing is left behind. */
async function compared(functions, source, rows, context = {}) {
  const tables = () => engine.rows(`SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'`);
  const before = [await tables(), await supervisor.snapshot()];
  const comparison = await compare(
    { functions, source, rows },
    { engine: supervisor, dialect: duckdb, signal: new AbortController().signal, onTurn() {}, ...context },
  );
  expect([await tables(), await supervisor.snapshot()]).toEqual(before);
  return comparison;
}

const differences = ({ measurements }) => measurements.map(({ difference }) => difference);

test('scalars take turns, every row is called, and only other answers are reported', async () => {
  const functions = await define(`
    CREATE FUNCTION twice(n INTEGER) RETURNS INTEGER AS $$ n * 2 $$;
    CREATE FUNCTION twice(n DOUBLE) RETURNS DOUBLE LANGUAGE javascript IMMUTABLE AS $$
      export const twice = (n) => (console.log(n), n + n) $$;
    CREATE FUNCTION "nearly twice"(n BIGINT) RETURNS BIGINT AS $$ nullif(n, 7) * 2 $$;
    CREATE TABLE t AS SELECT 'x' AS label, i % 10 AS "the number" FROM range(50) r(i)`);
  const [table] = (await supervisor.snapshot()).tables;
  const columns = guessColumns(sharedParameters(functions), table.columns);
  const turns = [];
  const onTurn = (entry) => turns.push(functions.indexOf(entry));
  const comparison = await compared(functions, { kind: 'table', sqlName: table.sqlName, columns }, 20, {
    onTurn,
  });

  expect(comparison.rows).toBe(20);
  expect(turns.slice(0, 9)).toEqual([0, 1, 2, 1, 2, 0, 2, 0, 1]);
  expect(comparison.measurements.map(({ ms }) => ms.length)).toEqual(functions.map(() => TIMED_ROUNDS));
  // Its DOUBLE answers have another checksum, so it runs once more to be checked row by row.
  expect(engine.log.flatMap(({ text }) => text.split('\n'))).toHaveLength(20 * (ROUNDS + 1));
  expect(differences(comparison)).toEqual([
    undefined,
    undefined,
    { rounding: false, count: 2, arguments: ['7'], expected: '14', actual: 'NULL' },
  ]);
});

test("aggregates and table functions are compared too, here on a file's rows", async () => {
  const total = (
    name,
    start,
  ) => `CREATE AGGREGATE FUNCTION ${name}(n BIGINT) RETURNS BIGINT LANGUAGE javascript AS $$
    export const create_state = () => ${start}n, accumulate = (s, n) => s + n, merge = accumulate, finish = (s) => s $$;`;
  const [right, wrong, ...generators] = await define(`${total('total', 0)} ${total('too_much', 1)}
    CREATE FUNCTION upto(n BIGINT) RETURNS TABLE(i BIGINT) AS $$ FROM range(n) $$;
    CREATE FUNCTION down(n INTEGER) RETURNS TABLE(j INTEGER) LANGUAGE javascript AS $$
      export function* down(n) { while (n-- > 0) yield { j: n }; } $$;
    CREATE FUNCTION short(n BIGINT) RETURNS TABLE(i BIGINT) AS $$ FROM range(least(n, 2)) $$`);
  expect([areComparable(right, wrong), areComparable(right, generators[0])]).toEqual([true, false]);
  engine.files.set('n.csv', 'n\n1\n3\n3\n0\n');
  const file = { kind: 'file', path: 'n.csv', columns: ['n'] };

  expect(differences(await compared([right, wrong], file, 100))).toEqual([
    undefined,
    { rounding: false, count: 1, arguments: [], expected: '7', actual: '8' },
  ]);
  const comparison = await compared(generators, file, 100);
  expect(comparison.rows).toBe(3);
  expect(differences(comparison)).toMatchObject([undefined, undefined, { count: 1, arguments: ['3'] }]);
});

test('the rounding of floats is told from a real difference, and does not hide one', async () => {
  const functions = await define(`
    CREATE FUNCTION same(x DOUBLE) RETURNS DOUBLE AS $$ x $$;
    CREATE FUNCTION close(x DOUBLE) RETURNS DOUBLE AS $$ x + 0.2 - 0.2 $$;
    CREATE FUNCTION far(x DOUBLE) RETURNS DOUBLE AS $$ if(x > 1, 'inf'::DOUBLE, close(x)) $$;
    CREATE TABLE t AS FROM unnest([0.1, 0, 2]) t(x)`);
  const comparison = await compared(functions, { kind: 'table', sqlName: 't', columns: ['x'] }, 9);
  expect(differences(comparison)).toMatchObject([
    undefined,
    { rounding: true, expected: '0.1' },
    { rounding: false, count: 1, actual: 'inf' },
  ]);
});

test('rows can be generated for every type of parameter', async () => {
  const types = `BOOLEAN; UTINYINT; HUGEINT; FLOAT; DECIMAL(2, 2); DECIMAL(1, 0); DECIMAL(38, 9); VARCHAR; BLOB; JSON; UUID;
    ENUM('a', 'b'); DATE; TIME; TIMESTAMP; TIMESTAMPTZ; INTERVAL; INTEGER[2]; STRUCT("a b" DATE[]); MAP(VARCHAR, JSON)`;
  const parameters = types.split(';').map((type, index) => `p${index} ${type}`);
  const functions =
    await define(`CREATE FUNCTION seen(${parameters}) RETURNS INTEGER LANGUAGE javascript STRICT AS $$
    export const seen = (...args) => (console.log(args.map(String).join()), 1) $$`);
  expect(await compared(functions, GENERATED, 10)).toMatchObject({ kind: 'measured', rows: 10 });
  expect(new Set(engine.log.flatMap(({ text }) => text.split('\n'))).size).toBe(10);
});

test('a failure, Stop and an empty table each end it cleanly', async () => {
  const [fails, loops] = await define(`
    CREATE FUNCTION fails(n INTEGER) RETURNS INTEGER AS $$ error('no ' || n) $$;
    CREATE FUNCTION loops(n INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$
      export function loops() { console.log('looping'); for (;;); } $$;
    CREATE TABLE nobody (n INTEGER)`);
  expect((await compared([fails], GENERATED, 5)).failure.message).toMatch(/no \d+/);
  expect(await compared([fails], { kind: 'table', sqlName: 'nobody', columns: ['n'] }, 5)).toEqual({
    kind: 'no-rows',
  });

  const looping = compared([loops], GENERATED, 5);
  await expect.poll(() => engine.log.length, { timeout: 60_000 }).toBe(1);
  supervisor.stop();
  expect(await looping).toEqual({ kind: 'stopped' });

  const stopper = new AbortController();
  const between = { signal: stopper.signal, onTurn: () => stopper.abort() };
  expect(await compared([loops], GENERATED, 5, between)).toEqual({ kind: 'stopped' });
});

test('the spread is of rates, from slowest to fastest', () => {
  expect(rowsPerSecond(100, [50, 1000, 10, 100, 200])).toEqual({ least: 100, median: 1000, most: 10_000 });
});
