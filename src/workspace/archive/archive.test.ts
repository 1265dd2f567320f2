import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { newWorkspace } from '../edits.ts';
import { readArchive, writeArchive } from './archive.ts';
import { writeZip } from './zip.ts';

const bytes = (text) => new TextEncoder().encode(text);
const blobBytes = async (blob) => Buffer.from(await (await blob).arrayBuffer());
const zipOf = (files) =>
  blobBytes(writeZip(Object.entries(files).map(([name, text]) => [name, bytes(text)])));
const read = async (zip) => readArchive(new Uint8Array(await zip), 'duckdb');

/** A zip of one file, with a field of its directory entry overwritten. */
async function patched(offset, value, size = 4) {
  const zip = await zipOf({ 'a.sql': 'SELECT 1;'.repeat(10_000) });
  zip.writeUIntLE(value, zip.lastIndexOf('PK\x01\x02') + offset, size);
  return zip;
}

test('everything survives the round trip, and other readers can open it', async () => {
  const files = new Map([
    ['lib/données.sql', 'SELECT 1;\r\n'],
    ['empty.py', ''],
    ['__proto__', 'text'],
    ['files/udfiddle.json', '\ufeff{}'],
    ['udfiddle.json', 'mine'],
    ['inner.zip', zipSync({ a: bytes('a') })],
    ['noise.bin', Uint8Array.from({ length: 20_000 }, (_, at) => (at * at) % 251)],
  ]);
  const content = { dialect: 'bigquery', files, folders: ['files', 'lib', 'x', 'x/empty'], open: 'empty.py' };
  const zip = await blobBytes(writeArchive(newWorkspace('A / B', content)));
  expect(await read(zip)).toEqual({ name: 'A / B', content });

  const unpacked = Object.entries(unzipSync(zip));
  const repacked = zipSync(Object.fromEntries(unpacked.map(([name, file]) => [`Download/${name}`, file])));
  expect(await read(repacked)).toEqual({ name: 'A / B', content });
});

test('a zip as people make it', async () => {
  const zip = zipOf({
    'project/': '',
    'project\\b.sql': 'b',
    'project\\lib\\f.py': 'f',
    'project/empty\\': '',
    'project/.DS_Store': 'x',
    'project/.git/HEAD': 'x',
    '__MACOSX/project/._b.sql': 'x',
  });
  const files = new Map(Object.entries({ 'b.sql': 'b', 'lib/f.py': 'f' }));
  expect(await read(zip)).toEqual({
    name: 'project',
    content: { dialect: 'duckdb', files, folders: ['empty', 'lib'], open: 'b.sql' },
  });
});

test.each([
  ['outside the workspace', () => zipOf({ '../a.sql': '' })],
  ['outside the workspace', () => zipOf({ '/a.sql': '' })],
  ['two files named a', () => zipOf({ a: '1', './a': '2' })],
  ['both a file and a folder', () => zipOf({ a: '', 'a/b': '' })],
  ['newer version', () => zipOf({ 'udfiddle.json': '{"format":2}', 'files/': '' })],
  ['udfiddle.json is damaged', () => zipOf({ 'udfiddle.json': '{', 'files/': '' })],
  ['no files', () => zipOf({})],
  ['not a zip', () => bytes('SELECT 1')],
  ['damaged', async () => (await zipOf({ a: 'text' })).subarray(0, 60)],
  ['damaged', () => patched(16, 1234)],
  ['damaged', () => patched(24, 10)],
  ['larger than 250 MB', () => patched(24, 3e9)],
  ['password', () => patched(8, 1, 2)],
  ['other than Deflate', () => patched(10, 12, 2)],
  ['symbolic link', () => patched(38, 0xa1ff0000)],
  ['at most 2000 files', () => zipOf(Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [n, ''])))],
  [
    'at most 2000 folders',
    () => zipOf(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`${n}/a/`, '']))),
  ],
])('refusal %#: %s', (reason, make) => expect(read(make())).rejects.toThrow(reason));
