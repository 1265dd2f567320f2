import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { udfiddle, workFolder } from './support/command-line.ts';

const twice = 'CREATE FUNCTION twice(s VARCHAR) RETURNS VARCHAR AS $$ s || s $$;\n';
const folder = workFolder({
  'good/a.sql': `${twice}-- test: twice('a') = 'aa'`,
  'good/deep/b.sql': `${twice}-- test: twice(NULL) IS NULL`,
  'good/c.slt': 'query I\nSELECT 1\n----\n1\n\nsystem ok\necho',
  'square.sql': `CREATE FUNCTION square(n INTEGER) RETURNS INTEGER AS $$ n * n $$;
    CREATE FUNCTION same(n INTEGER) RETURNS INTEGER AS $$ n $$;`,
  'untested.sql': 'nonsense',
  'bad.sql': `${twice}-- test: twice('<a> ') = '<a> <b> '\n-- test: error(chr(1) || chr(65535) || ']]>&"')`,
});

test('each file of a folder runs on an empty database', async () => {
  const { status, stdout } = await udfiddle(folder, 'test', 'good', 'untested.sql', 'good/a.sql');
  expect(stdout).toContain('- good/c.slt:6  system ok\n      Shell commands are never run.');
  expect([status, stdout.trim().split('\n').at(-1)]).toEqual([0, '3 passed, 1 skipped']);
});

test('a failure marks the difference, and the JUnit report holds only what XML can', async () => {
  const { status, stdout } = await udfiddle(folder, 'test', '--junit', 'out/report.xml', 'bad.sql');
  expect(status).toBe(1);
  expect(stdout).toContain("Expected: '<a> <b> '\n                      ^\n      Actual:   '<a> <a> '");
  const xml = readFileSync(path.join(folder, 'out/report.xml'), 'utf8');
  expect(xml).toContain('<testsuite name="bad.sql" tests="2" failures="2" skipped="0"');
  expect(xml).toContain('\\x01\uFFFD]]&gt;&amp;&quot;');
  expect(xml.replace(/<[?/]?(?:xml|testsuites?|testcase|failure)\b[^<>]*>|&\w+;|\n/g, '')).not.toMatch(
    /[<>&\p{Cc}]/u,
  );
});

test('finding no test is a failure, and a missing path is wrong usage', async () => {
  expect(await udfiddle(folder, 'test', 'untested.sql')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no test was found'),
  });
  expect((await udfiddle(folder, 'test', 'missing')).status).toBe(2);
});

test('check reports a finding with its test, and fails if it has nothing to check', async () => {
  const check = (...args) => udfiddle(folder, 'check', '--timeout', '30', ...args, 'square.sql');
  const all = await check('--seed', '7');
  expect(all.stdout).toContain('-- test: square(46341) IS HANDLED');
  expect([all.status, all.stdout.trim().split('\n').at(-1)]).toEqual([
    1,
    '1 failed, 1 passed, 2 skipped, with seed 7',
  ]);
  expect(await check('--function', 'same')).toMatchObject({ status: 0 });
  expect(await check('--against', 'same')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('square(2) AGREES WITH same(2)'),
  });
  expect(await check('--function', 'sane')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no function named sane'),
  });
  expect((await check('--seed', 'x')).status).toBe(2);
});
