import { fileURLToPath } from 'node:url';
import { beforeEach, expect, test } from 'vitest';
import { parseSlt } from '../src/checks/slt/parse-slt.ts';
import { content } from '../src/dialects/duckdb/content/content.ts';
import { arrowUdfModule } from './support/arrow-udf.ts';
import { readFolder, testEngine } from './support/engine.ts';
import { testLanguage } from './support/language.ts';

const { problems, setWorkspace, bound } = testLanguage();
const engine = testEngine();
const folder = (name) => readFolder(fileURLToPath(new URL(name, import.meta.url)));
const decode = (bytes) => new TextDecoder().decode(bytes);
const like = (pattern) => expect.stringMatching(pattern);
beforeEach(() => setWorkspace());

test('each fault is found at its place, in a script that has never run', async () => {
  setWorkspace({ 'people.csv': 'name,age\nAda,36\n', 'lib.sql': 'CREATE MACRO one() AS 1;' });
  const script = `
    CREATE TABLE t AS SELECT name, age FROM 'people.csv';
    CREATE FUNCTION twice(x INTEGER) RETURNS INTEGER LANGUAGE python AS $$def twice(x): return 2 * x$$;
    CREATE FUNCTION half(x INTEGER) RETURNS DOUBLE AS $$ y / 2 $$;
    SELECT '😀é', twice(age), nmae FROM t;
    SELECT twise(1);
    SELECT twice(1, 2);
    SELECT * FROM 'peple.csv';
    INSERT INTO missing VALUES (1);
    SELECT FROM WHERE;
    SELECT one();
    CREATE FUNCTION w(x INTEGER) RETURNS INTEGR AS $$ x $$;`;
  expect(await problems(script)).toEqual([
    ['y', like(/column "y" not found/)],
    ['nmae', like(/column "nmae" not found/)],
    ['twise', like(/Did you mean twice/)],
    [like(/^twice/), like(/twice/)],
    ["'peple.csv'", like(/Did you mean people.csv/)],
    [like(/missing/), like(/missing does not exist/)],
    ['WHERE', like(/syntax error/)],
    ['one', like(/lib.sql defines one/)],
    ['INTEGR', like(/Did you mean INTEGER/)],
  ]);
});

test('no code is loaded, and no row is read or written', async () => {
  const script = `
    CREATE FUNCTION spin(x BIGINT) RETURNS BIGINT LANGUAGE javascript IMMUTABLE AS $$ for (;;); $$;
    CREATE TABLE huge AS SELECT sum(spin(i)) AS total, error('ran') AS e FROM range(1000000000000000) r(i);
    CREATE FUNCTION py() RETURNS INTEGER LANGUAGE python PACKAGES = ('numpy') AS $$ while True: pass $$;
    CREATE TABLE strict (n INTEGER NOT NULL);
    INSERT INTO strict SELECT NULL FROM range(1000000000000000);
    SELECT * FROM range(spin(1));
    SELECT totl FROM huge;`;
  expect(await problems(script)).toEqual([['totl', like(/not found/)]]);
});

test.for([
  ['CREATE TABLE t AS SELECT nope', 'CREATE VIEW v AS FROM t; SELECT a FROM v; DROP TABLE t'],
  ['CREATE TABEL t (a INTEGER)', 'SELECT a FROM t'],
  ['SELECT 1\nCREATE TABLE s.t (a INTEGER)', 'SELECT a FROM s.t'],
  [
    'CREATE FUNCTION f(x INTEGR) RETURNS INTEGER AS $$ x $$',
    'CREATE FUNCTION g() RETURNS INTEGER AS $$ f(1) $$; SELECT g()',
  ],
  ['-- include: missing.sql\n', 'SELECT from_there(1)'],
  ['USE nowhere', 'SELECT * FROM its_table'],
])('one fault does not cascade: %s', async ([fault, rest]) => {
  expect(await problems(`${fault};\n${rest}`)).toHaveLength(1);
});

test.for([
  `CREATE TABLE s AS SELECT 'a' AS k, 1 AS v; CREATE TABLE p AS PIVOT s ON k USING sum(v); SELECT a FROM p`,
  `CREATE TYPE e AS ENUM (SELECT 'a'); CREATE TABLE t (x e); SELECT enum_first(x) FROM t`,
  `CREATE TABLE t (a INTEGER); SET VARIABLE v = (SELECT 't'); SELECT a FROM query_table(getvariable('v'))`,
  `COPY (SELECT 1 AS a) TO 'out.csv'; SELECT a FROM 'out.csv'; SELECT a FROM 'o*.csv'`,
  'PREPARE p AS SELECT $1::INTEGER; EXECUTE p(1); DEALLOCATE p',
  'BEGIN; CREATE TABLE t (a INTEGER); ROLLBACK; CREATE TABLE t (b INTEGER); SELECT b FROM t',
  'CREATE TABLE t (a INTEGER, b INTEGER AS (a + 1)); ALTER TABLE t RENAME TO u; SELECT b FROM u',
  'CREATE TABLE t (x, y) AS VALUES (1, 2); CREATE TABLE u AS SELECT 1 AS a, 2 AS a; SELECT x, a_1 FROM t, u',
  `CREATE TABLE t AS SELECT NULL AS a, 'b' AS b; INSERT INTO t VALUES (1, 'c'); SELECT a + 1, upper(b) FROM t`,
  `ATTACH ':memory:' AS other; USE other; CREATE TABLE t (a INTEGER); SELECT a FROM other.t`,
  'CREATE TABLE t (a INTEGER); SUMMARIZE t; DESCRIBE t; SHOW TABLES; EXPLAIN ANALYZE FROM t; PRAGMA version; CHECKPOINT',
])('what runs is not underlined: %s', async (script) => {
  expect((await engine.run(script)).flatMap(({ failure }) => failure?.message ?? [])).toEqual([]);
  expect(await problems(script)).toEqual([]);
});

test('a fault hides no other that has nothing to do with it', async () => {
  const script = 'SELECT type FROM a; CREATE TABLE b (type VARCHAR, x nope); SELECT c::VARCHAR FROM range(1)';
  expect(await problems(script)).toHaveLength(3);
});

test("other files' live objects are known, and this file's own are not", async () => {
  await engine.run(
    `CREATE TABLE kept (id INTEGER PRIMARY KEY, n INTEGER); CREATE VIEW seen AS FROM kept;
     CREATE MACRO plus(a) AS a + 1; CREATE TYPE mood AS ENUM ('ok'); CREATE SEQUENCE ids;
     CREATE FUNCTION js(x INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$ export const js = (x) => x $$;
     CREATE FUNCTION lib.inc(x INTEGER) RETURNS INTEGER AS $$ js(x) + 1 $$;`,
    { path: 'other.sql' },
  );
  await engine.run('CREATE TABLE mine (a INTEGER)');
  setWorkspace({}, await engine.supervisor.snapshot());
  const script = `
    SELECT lib.inc(id), js(n) FROM kept;
    SELECT plus(1), 'ok'::mood, nextval('ids');
    SELECT nope FROM kept;
    SELECT a FROM mine;
    INSERT INTO kept VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = 2;
    DROP VIEW seen;`;
  expect((await problems(script)).map(([text]) => text)).toEqual(['nope', 'mine']);
});

test('an edit binds again only what it can affect', async () => {
  const head = 'CREATE TABLE t (a INTEGER);\nSELECT 1;\n';
  expect(await problems(`${head}SELECT b FROM t`)).toHaveLength(1);
  bound.length = 0;
  expect(await problems(`${head}SELECT a FROM t`)).toEqual([]);
  expect(bound).toEqual(['SELECT a FROM t']);
  expect(await problems(`${head.replace('a INT', 'b INT')}SELECT a FROM t`)).toHaveLength(1);
});

test.for(folder('cases/duckdb'))('nothing that succeeds in %s is underlined', async ([path, bytes]) => {
  setWorkspace({ ...Object.fromEntries(folder('cases/files')), 'wasm/rust.wasm': arrowUdfModule });
  const text = decode(bytes);
  const script = parseSlt({ path, text })
    .filter(({ expected }) => expected.kind !== 'error')
    .map(({ sql }) => text.slice(sql.start, sql.end))
    .join('\n;\n');
  expect(await problems(script)).toEqual([]);
});

test('nothing in an example or a template is underlined', async () => {
  for (const { files } of [...content.examples, ...content.templates]) {
    setWorkspace(Object.fromEntries(files));
    for (const [path, text] of files) expect(await problems(text, path), text).toEqual([]);
  }
});
