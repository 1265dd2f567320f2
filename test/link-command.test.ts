import { createHash } from 'node:crypto';
import path from 'node:path';
import { expect, test } from 'vitest';
import { udfiddle, workFolder } from './support/command-line.ts';
import { payloadOf } from './support/link.ts';

const MAIN = "-- dialect: DuckDB\n-- include: lib/names.sql\nFROM 'people.csv';\n";

const folder = workFolder({
  'project/main.sql': `\ufeff${MAIN}`,
  'project/lib/names.sql': 'SELECT 1',
  'project/lib/f.wasm': Buffer.from('AGFzbQEAAAA=', 'base64'),
  'project/people.csv': 'name;n\nmade up;1\n',
  'project/people.csv.options': '{"separator": ";"}',
  'project/noise.bin': createHash('shake256', { outputLength: 300_000 }).digest(),
  'common/util.py': 'pass',
  'main.sql': '-- dialect: oracle',
});

test('prints only the link, with paths from the first file’s folder', async () => {
  const names = ['main.sql', 'lib/names.sql', 'lib/f.wasm', 'people.csv', './main.sql'].map(
    (name) => `project/${name}`,
  );
  const base = 'https://example.org/app/';
  const { status, stdout, stderr } = await udfiddle(
    folder,
    'link',
    '--base',
    `${base}#old`,
    ...names,
    'common/util.py',
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^https:\/\/example\.org\/app\/#v1=[\w-]+\n$/);
  expect(payloadOf(stdout.trim())).toEqual({
    dialect: 'duckdb',
    open: 'main.sql',
    files: {
      'main.sql': MAIN,
      'lib/names.sql': 'SELECT 1',
      'lib/f.wasm': { base64: 'AGFzbQEAAAA=' },
      'people.csv': 'name;n\nmade up;1\n',
      'people.csv.options': '{"separator": ";"}',
      'common/util.py': 'pass',
    },
  });
});

test('adds no file unasked, and says which are missed', async () => {
  const { stdout, stderr } = await udfiddle(folder, 'link', 'project/main.sql');
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:5178\/#v1=/);
  expect(Object.keys(payloadOf(stdout.trim()).files)).toEqual(['main.sql']);
  expect(stderr).toBe(
    'warning: main.sql names lib/names.sql, which is left out.\nwarning: main.sql names people.csv, which is left out.\n',
  );
});

test('--dialect overrules the first line', async () => {
  const { stdout } = await udfiddle(folder, 'link', '--dialect', 'duckdb', 'main.sql');
  expect(payloadOf(stdout.trim()).dialect).toBe('duckdb');
});

test.each([
  ['.', ['project/main.sql', 'project/noise.bin'], 1, /the limit is 250,000 characters.*zip/],
  ['.', ['project/main.sql', 'main.sql'], 2, /both be main.sql/],
  ['.', ['project/main.sql', 'gone.csv'], 2, /gone.csv cannot be read/],
  ['.', ['main.sql'], 2, /dialect oracle/],
  ['.', ['--base', 'example.org', 'project/main.sql'], 2, /http or https URL/],
  ['project', ['main.sql', '../common/util.py'], 2, /outside/],
])('in %s, refuses %j', async (cwd, args, status, message) => {
  expect(await udfiddle(path.join(folder, cwd), 'link', ...args)).toEqual({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
