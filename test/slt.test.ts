import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { testEngine } from './support/engine.ts';
import { testsIn } from './support/tests.ts';

const engine = testEngine();
const run = (text, options) => testsIn(engine, { path: 'suite/a.slt', text }, options);
const hash = createHash('md5').update('1\n10\n2\n').digest('hex');

/** Each record with what should become of it. */
const RECORDS = [
  ['passed', 'control sortmode nosort\nhash-threshold 2\nsubtest basics\n\nstatement ok\nCREATE SEQUENCE s'],
  [
    'passed',
    'skipif mysql\n# A remark\nquery II\n# Another\nSELECT 1,\n# And another\n  NULL\n----\n1\tNULL',
  ],
  ['passed', "statement ok\nCREATE FUNCTION f() RETURNS VARCHAR AS $$ '\n# kept\n  \n' $$"],
  ['passed', "query TT\nSELECT f(), ''\n----\n# kept (empty)"],
  ['passed', "query IT rowsort\nVALUES (2, 'a b'), (1, 'c')\n----\n1\nc\n2\na b"],
  ['passed', "query IT valuesort\nVALUES (2, 'a b'), (1, 'c')\n----\n1\n2\na b\nc"],
  ['failed', 'query I\nVALUES (2), (1)\n----\n1\n2'],
  ['passed', `query I rowsort\nVALUES (2), (10), (1)\n----\n3 values hashing to ${hash}`],
  ['failed', `query I rowsort\nVALUES (2), (10), (3)\n----\n3 values hashing to ${hash}`],
  ['passed', 'query I nosort same\nSELECT 4'],
  ['failed', 'query I nosort same\nSELECT 5'],
  ['failed', 'query I\nSELECT 5'],
  ['passed', "query TT\nSELECT random(), 'end'\n----\n<slt:ignore> end"],
  ['failed', "query TT\nSELECT random(), 'other'\n----\n<slt:ignore> end"],
  ['passed', "sleep 1ms\n\nquery I retry 3 backoff 1ms\nSELECT nextval('s')\n----\n3"],
  ['failed', "query I retry 2 backoff 1ms\nSELECT nextval('s')\n----\n6"],
  ['passed', "statement error\nSELECT error(e'a\\n\\nb')\n----\nInvalid Input Error: a\n\nb\n"],
  ['failed', "statement error\nSELECT error('ab')\n----\nInvalid Input Error: a\n"],
  ['passed', "query error (?i)BO+M\nSELECT error('boom')"],
  ['failed', 'statement error\nSELECT 1'],
  ['failed', 'statement count 2\nSELECT 1'],
  ['skipped', 'onlyif mysql\nstatement ok\nnonsense'],
  ['skipped', 'skipif duckdb\nstatement ok\nnonsense'],
  ['skipped', 'system ok\necho hello\n----\nhello\n'],
  ['skipped', 'connection other\nstatement ok\nnonsense'],
  ['passed', 'onlyif mysql\nhalt\n\ncontrol sortmode rowsort\n\nquery I\nVALUES (2), (1)\n----\n1\n2'],
  ['skipped', 'halt\n\nstatement ok\nnonsense'],
];

test.for([
  ['clean', (text) => text],
  ['with a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('each kind of record, %s', async ([, saved]) => {
  const results = await run(saved(RECORDS.map(([, text]) => text).join('\n\n')));
  expect(results.map(({ status }, index) => [status, RECORDS[index]?.[1]])).toEqual(RECORDS);
  expect(results[0].name).toBe('basics: CREATE SEQUENCE s');
});

test('includes are found by glob, and a chosen record runs after those above it', async () => {
  engine.files.set('parts/1.part', 'statement ok\nCREATE TABLE t(n INT)\n');
  engine.files.set('parts/2.part', '\nstatement count 1\nINSERT INTO t VALUES (7)\n');
  const text = 'include ../parts/*.part\n\nquery I\nFROM t\n----\n7\n \nstatement ok\nnonsense';
  const results = await run(text, { only: (key) => key === '1 FROM t' });
  expect(results.map(({ status, location }) => `${status} ${location.file}:${location.line}`)).toEqual([
    'passed parts/1.part:1',
    'passed parts/2.part:2',
    'passed suite/a.slt:3',
  ]);
});

test.for([
  ['statment ok\nSELECT 1', 'cannot start with'],
  ['statement ok', 'has no SQL'],
  ['statement okay\nSELECT 1', 'comes ok, error'],
  ['statement ok\nSELECT 1\n----\n1', 'cannot have results'],
  ['statement error (\nSELECT 1', 'Invalid regular expression'],
  ['query I retry 0 backoff 1s\nSELECT 1', 'retry N backoff'],
  ['sleep soon', 'not a duration'],
  ['include none/*.slt', 'No file matches'],
  ['include ../../b.slt', 'outside the workspace'],
  ['include a.slt', 'would include itself'],
])('a malformed file fails at its line: %j', async ([record, message]) => {
  engine.files.set('suite/a.slt', '');
  expect(await run(`statement ok\nSELECT 1\n\n${record}`)).toMatchObject([
    { status: 'failed', location: { line: 4 }, failure: { message: expect.stringContaining(message) } },
  ]);
});
