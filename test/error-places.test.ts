import { expect, test } from 'vitest';
import { testEngine } from './support/engine.ts';

const engine = testEngine();

const FUNCTIONS = `CREATE FUNCTION twice(n INTEGER) RETURNS INTEGER AS $$ n * 2 $$;
CREATE FUNCTION shout(s VARCHAR) RETURNS VARCHAR LANGUAGE javascript AS $$ export const shout = (s) => s $$;
`;

/** Each script marks where its error should start with ▸. */
test.for([
  "SELECT '🦆é', ▸nope",
  "SELECT '🦆é' FROM ▸FROM",
  "SELECT shout('🦆'), twice(1), shout(▸nope)",
  'SELECT twice(1) FROM ▸nowhere',
  "SELECT shout('é'), 'x'▸::INTEGER",
  'SELECT 1,\r\n  ▸twice(1, 2)',
  "SELECT 1, ▸'never closed",
  "FROM ▸'missing.csv'",
  'CREATE FUNCTION f(n ▸INTGER) RETURNS INTEGER AS $$ n $$',
  'CREATE FUNCTION f(n INTEGER) RETURNS INTEGER AS $$\n  twice(n) + ▸m\n$$',
  'CREATE FUNCTION f(n INTEGER) RETURNS TABLE(a INTEGER) AS $$\n  SELECT ▸m FROM range(n)\n$$',
  'CREATE FUNCTION f() RETURNS INTEGER LANGUAGE javascript AS $$ export const f = ( ▸=> 1 $$',
  'CREATE FUNCTION f() RETURNS INTEGER LANGUAGE javascript AS $$\nexport function f() {\n  return null.▸x;\n}\n$$; SELECT f()',
  "CREATE FUNCTION ▸f() RETURNS INTEGER LANGUAGE javascript AS $$ export const f = () => 'a' $$;\nSELECT f()",
])('%j', async (marked) => {
  const lines = (FUNCTIONS + marked).split('▸')[0].split('\n');
  const { failure } = (await engine.run(FUNCTIONS + marked.replace('▸', ''))).at(-1);
  expect(failure.location).toMatchObject({
    file: 'main.sql',
    line: lines.length,
    column: lines.at(-1).length + 1,
  });
  expect(failure.message).not.toMatch(/udfiddle_|#\d|system\.main/);
});

test('a traceback lists the calls in the script, outermost first', async () => {
  const { failure, location } = (
    await engine.run(`CREATE FUNCTION parse(s VARCHAR, base INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$
function check(s) {
  if (s === 'x') throw new RangeError('not a number');
}
export function parse(s, base) {
  check(s);
  return parseInt(s, base);
}
$$;
SELECT parse(s, 10) FROM (VALUES ('1'), ('x')) t(s)`)
  ).at(-1);
  expect(location.line).toBe(10);
  expect(failure.message).toBe("parse('x', 10) failed: RangeError: not a number");
  expect(failure.traceback.map(({ name, location, code }) => [name, location.line, code])).toEqual([
    ['parse', 6, 'check(s);'],
    ['check', 3, "if (s === 'x') throw new RangeError('not a number');"],
  ]);
});
