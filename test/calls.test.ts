import { expect, test } from 'vitest';
import { loadDialect } from '../src/dialects/registry.ts';
import { findCallers, findDefinition } from '../src/language/mentions.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();
const dialect = await loadDialect('duckdb');

const NULL = { kind: 'null', text: 'ignored' };
const DEFAULT = { kind: 'default', text: 'ignored' };

async function define(script) {
  expect((await engine.run(script)).flatMap(({ failure }) => failure ?? [])).toEqual([]);
  return (await engine.supervisor.snapshot()).functions;
}

function call(entry, ...rows) {
  const argument = (value) => (typeof value === 'string' ? { kind: 'text', text: value } : value);
  return engine.rows(
    dialect.writeCall(
      entry,
      rows.map((row) => row.map(argument)),
    ),
  );
}

test('a written call keeps text as text, and reaches the overload that it was written for', async () => {
  const [text, number, nested] = await define(`
    CREATE SCHEMA "my schema";
    CREATE FUNCTION "my schema"."a""b"(x VARCHAR, y VARCHAR DEFAULT 'd' || 'e') RETURNS VARCHAR[] AS $$ [x, y] $$;
    CREATE FUNCTION "my schema"."a""b"(x INTEGER) RETURNS INTEGER AS $$ coalesce(x + 1, -1) $$;
    CREATE FUNCTION nested(s STRUCT("a b" INTEGER[]), d DATE) RETURNS DATE AS $$ d + s."a b"[2] $$;`);
  for (const value of ["it's", "'); SELECT 1; --", 'NULL', '', ' $$ \\ ', '\n-- include: x.sql\n'])
    expect(await call(text, [value, DEFAULT])).toEqual([[[value, 'de']]]);
  expect(await call(text, ['1', NULL])).toEqual([[['1', null]]]);
  expect(await call(number, ['1'])).toEqual([['2']]);
  expect(await call(number, [NULL])).toEqual([['-1']]);
  await expect(call(number, ['1 + 1'])).rejects.toThrow("'1 + 1'");
  expect(await call(nested, ["{'a b': [1, 2]}", '2025-01-30'])).toEqual([['2025-02-01']]);
});

test('a written call suits table functions and aggregates', async () => {
  const aggregate = (name, parameters) => `
    CREATE AGGREGATE FUNCTION ${name}(${parameters}) RETURNS INTEGER LANGUAGE javascript AS $$
      export const create_state = () => 0, merge = (a, b) => a + b, finish = (sum) => sum;
      export const accumulate = (sum, x = 1, times = 1) => sum + (x ?? 100) * times;
    $$;`;
  const [upTo, total, rows] = await define(`
    CREATE FUNCTION up_to(n INTEGER) RETURNS TABLE(i BIGINT) AS $$ FROM range(n) $$;
    ${aggregate('total', '"order" INTEGER, times INTEGER DEFAULT 2')} ${aggregate('row_count', '')}`);
  expect(await call(upTo, ['2'])).toEqual([['0'], ['1']]);
  expect(await call(total, ['1', DEFAULT], ['3', '10'], [NULL, '1'])).toEqual([['132']]);
  expect(await call(rows, [], [], [])).toEqual([['3']]);
});

test('callers are found in queries, SQL bodies and tests, and nowhere else', async () => {
  const text = `CREATE FUNCTION twice(x INTEGER) RETURNS INTEGER AS $$ x * 2 $$;
    CREATE FUNCTION quad(language INTEGER) RETURNS INTEGER AS $$ twice(twice(language)) $$;
    CREATE FUNCTION js() RETURNS INTEGER LANGUAGE javascript AS $$ export const js = () => twice(1) $$;
    -- test: twice(1) = 2
    SELECT 'twice(1)' AS twice; -- twice(1)`;
  const [twice] = await define(text);
  const other = `SELECT other.twice(1);\nSELECT main."TWICE" (1);\nDROP FUNCTION IF EXISTS main.twice(INTEGER);`;
  const scripts = [
    { path: 'main.sql', text },
    { path: 'b.sql', text: other },
  ];
  expect(
    findCallers(twice, scripts, dialect).map(({ location }) => `${location.file}:${location.line}`),
  ).toEqual(['main.sql:2', 'main.sql:4', 'b.sql:2']);

  const overload = 'CREATE FUNCTION twice(x DOUBLE) RETURNS DOUBLE AS $$ x * 2 $$;\n';
  const lineIn = (edited) => findDefinition(twice, { path: 'main.sql', text: edited }, dialect).line;
  expect(lineIn(overload + text)).toBe(2);
  expect(lineIn(`\n\n${text.replace('x * 2', 'x + x')}`)).toBe(3);
});
