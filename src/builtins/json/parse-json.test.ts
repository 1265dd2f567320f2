import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MalformedJson, parseJson } from './parse-json.ts';
import { writeJson } from './write-json.ts';

test('it reads and writes what JSON.stringify does', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const parsed = parseJson(JSON.stringify(value, null, '\t'));
    expect(writeJson(parsed)).toBe(JSON.stringify(value));
    expect(writeJson(parsed, { indent: '  ' })).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(property, { seed: 1 });
});

test('it keeps digits, the order of keys, and repeated keys', () => {
  const text = '{"b":1.10,"1":123456789012345678901234567890,"b":1E400,"__proto__":-0}';
  expect(writeJson(parseJson(text))).toBe(text);
});

test.for(['[1,]', '{"a":1,}', 'NaN', '-inf'])('%s is read only where a dialect allows it', (text) => {
  expect(() => parseJson(text)).toThrow(MalformedJson);
  const parsed = parseJson(text, { trailingCommas: true, nonFiniteNumbers: true });
  expect(writeJson(parsed)).toBe(text.replace(',', ''));
});
