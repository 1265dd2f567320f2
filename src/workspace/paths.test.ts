import { expect, test } from 'vitest';
import { contentOf, fileKind } from './file-kind.ts';
import { freePath, normalizeContent, normalizePath } from './paths.ts';

test.each([
  ['lib\\text\\f.py', 'lib/text/f.py'],
  ['./a//b.sql ', 'a/b.sql'],
  ['cafe\u0301.csv', 'caf\u00e9.csv'],
  ['a..b/__proto__', 'a..b/__proto__'],
])('%j is spelled %j', (raw, path) => expect(normalizePath(raw)).toBe(path));

test.each([
  ['../a', 'outside'],
  ['a\\.. \\b', 'outside'],
  ['/a', 'outside'],
  ['C:\\a', 'outside'],
  ['a\nb', 'control character'],
  ['a\u202elqs.js', 'control character'],
  [' / ', 'name is needed'],
  ['a'.repeat(256), 'longer than 255'],
  ['a/'.repeat(33), 'levels deep'],
  ['a/'.repeat(501), 'longer than 1000'],
])('path %# is refused', (raw, reason) => expect(() => normalizePath(raw)).toThrow(reason));

test('content from outside is normalised as a whole', () => {
  const content = (...paths) => ({
    dialect: 'duckdb',
    open: paths[0],
    files: new Map(paths.map((p) => [p, ''])),
  });
  expect(normalizeContent({ ...content('a\\b.sql'), folders: ['x/y/'] })).toEqual({
    ...content('a/b.sql'),
    folders: ['a', 'x', 'x/y'],
  });
  expect(() => normalizeContent(content('a', 'a/b'))).toThrow('a is both a file and a folder');
  expect(() => normalizeContent(content('a', './a'))).toThrow('two files named a');
});

test('a free path steps round files and folders', () => {
  const long = `${'n'.repeat(251)}.sql`;
  const tree = {
    files: new Map(['a.csv', 'a-2.csv', 'lib', '.env', long].map((p) => [p, ''])),
    folders: ['d'],
  };
  const free = ['b.csv', 'a.csv', 'lib/f.py', 'd', 'd/x', '.env'].map((path) => freePath(path, tree));
  expect(free).toEqual(['b.csv', 'a-3.csv', 'lib-2/f.py', 'd-2', 'd/x', '.env-2']);
  expect(freePath(long, tree)).toBe(`${'n'.repeat(249)}-2.sql`);
});

test('only UTF-8 in a text file becomes text', () => {
  expect(['a.SQL', 'LICENSE', 'a.jsonl', 'a.wasm'].map(fileKind)).toEqual(['text', 'text', 'data', 'binary']);
  expect(contentOf('a.sql', Buffer.from('\ufeffé\r\n'))).toBe('é\r\n');
  expect(contentOf('a.csv', Buffer.from('\ufeffa,b\r\n'))).toBe('\ufeffa,b\r\n');
  for (const [path, bytes] of [
    ['a.csv', Buffer.alloc(1_000_001, 'a')],
    ['a.parquet', Buffer.from('PAR1')],
    ['a.sql', Buffer.from('café', 'latin1')],
    ['a.sql', Buffer.from('SELECT 1', 'utf16le')],
  ])
    expect(contentOf(path, bytes)).toBe(bytes);
});
