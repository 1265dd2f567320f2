import { expect, test } from 'vitest';
import { JSON_TYPE } from '../../sql/types.ts';
import { childNodes, hexDump } from './value-tree.ts';

const parts = (json) => childNodes(json, JSON_TYPE).map(({ label, value }) => [label, value]);

test('JSON opens without losing digits, order or repeated keys', () => {
  expect(parts(String.raw` {"b": 1.10, "1": "x\",]", "b": [12345678901234567890, {}]} `)).toEqual([
    ['"b"', '1.10'],
    ['"1"', String.raw`"x\",]"`],
    ['"b"', '[12345678901234567890, {}]'],
  ]);
  expect(parts('[null, {"a": 1}]')).toEqual([
    ['[0]', 'null'],
    ['[1]', '{"a": 1}'],
  ]);
  expect(['[ ]', '{}', '"[1]"', '5'].flatMap(parts)).toEqual([]);
});

test('bytes are shown in hex', () => {
  expect(hexDump(new TextEncoder().encode('duck\n\0é!'))).toBe(
    '0000  64 75 63 6b 0a 00 c3 a9  duck....\n0008  21                       !',
  );
});
