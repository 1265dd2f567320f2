import { expect, test } from 'vitest';
import { ModuleLoader } from './module-loader.ts';

const encode = (text) => new TextEncoder().encode(text);
const section = (id, ...bytes) => [id, bytes.length, ...bytes];
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];

test('source is compiled again only when it or a file that it imports has changed', async () => {
  const compiler = `export default async () => ({ binary: new Uint8Array([${HEADER}]) })`;
  const loader = new ModuleLoader({ readAsset: async () => encode(compiler) });
  const load = (main, imported) =>
    loader.load({
      source: { path: 'a.ts' },
      files: [
        { path: 'a.ts', bytes: encode(main) },
        { path: 'b.ts', bytes: encode(imported) },
      ],
    });
  const first = await load('1', '1');
  expect(await load('1', '1')).toBe(first);
  const second = await load('1', '2');
  expect(second).not.toBe(first);
  expect(await load('2', '2')).not.toBe(second);
});

test('signatures are found past imported functions and reference types', async () => {
  const bytes = new Uint8Array([
    ...HEADER,
    ...section(1, 2, ...[0x60, 1, 0x6f, 0], ...[0x60, 2, 0x7e, 0x7d, 1, 0x7c]),
    ...section(2, 1, 1, ...encode('m'), 1, ...encode('i'), 0, 0),
    ...section(3, 2, 0, 1),
    ...section(7, 2, ...[2, ...encode('é'), 0, 2], ...[1, ...encode('r'), 0, 1]),
    ...section(10, 2, ...[2, 0, 0x0b], ...[3, 0, 0, 0x0b]),
  ]);
  const files = [{ path: 'a.wasm', bytes }];
  const { signatures } = await new ModuleLoader({}).load({ source: { path: 'a.wasm' }, files });
  expect(Object.fromEntries(signatures)).toEqual({
    é: { parameters: ['i64', 'f32'], results: ['f64'] },
    r: { parameters: ['ref'], results: [] },
  });
});
