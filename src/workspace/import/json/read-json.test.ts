import { expect, test } from 'vitest';
import { problemOf, readData } from '../../../../test/support/import.ts';

const [FIRST, SECOND] = [
  '{"id": 9007199254740993, "tags": ["a"]}',
  '{"tags": [], "at": {"x": 1.5}, "id": null}',
];

test.each([
  ['t.json', `[${FIRST}, ${SECOND}]`],
  ['t.json', `\ufeff[\r\n  ${FIRST},\r\n  ${SECOND}\r\n]\r\n`],
  ['t.jsonl', `${FIRST}\n${SECOND}`],
  ['t.ndjson', `\ufeff\r\n${FIRST}\r\n \r\n${SECOND}\r\n`],
  ['t.json', `${FIRST}\n${SECOND}\n`],
  ['t.jsonl', `[${FIRST},\n${SECOND}]`],
])('%s in layout %# has a column for every key', async (path, text) => {
  expect(await readData(path, text)).toMatchObject({
    columns: ['id BIGINT', 'tags VARCHAR[]', 'at STRUCT(x DOUBLE)'],
    rows: [
      ['9007199254740993', ['a'], null],
      [null, [], { x: '1.5' }],
    ],
  });
});

test.each([
  ['1, 2.5', 'DOUBLE', ['1', '2.5']],
  ['123456789012345678901234567890', 'HUGEINT', ['123456789012345678901234567890']],
  ['0.1234567890123456789', 'DECIMAL(20,19)', ['0.1234567890123456789']],
  ['1e400', 'JSON', ['1e400']],
  ['"12", "", " x "', 'VARCHAR', ['12', '', ' x ']],
  ['"2024-01-31"', 'DATE', ['2024-01-31']],
  ['"2024-01-31", "01/02/2024"', 'VARCHAR', ['2024-01-31', '01/02/2024']],
  ['1, "1", {"n": 12345678901234567890}', 'JSON', ['1', '"1"', '{"n":12345678901234567890}']],
  ['[1, "a"], [[]]', 'JSON[]', [['1', '"a"'], ['[]']]],
  ['[{"a": 1, "A": 2}], [{}]', 'JSON[]', [['{"a":1,"A":2}'], ['{}']]],
])('%s is %s', async (items, type, values) => {
  const { columns, rows } = await readData('t.json', `[${items}]`);
  expect([columns, rows.flat(1)]).toEqual([[`value ${type}`], values]);
});

test('keys that objects inherit, or that differ only in case, are columns like any other', async () => {
  const { columns, rows } = await readData('t.json', '[{"__proto__": 1, "toString": 2, "a": 3}, {"A": 4}]');
  expect(columns).toEqual(['__proto__ BIGINT', 'toString BIGINT', 'a BIGINT', 'A_1 BIGINT']);
  expect(rows[1]).toEqual([null, null, null, '4']);
});

test('an object is one row, with an offer to read the rows that it wraps', async () => {
  const text = '{"page": 1, "data": [{"n": 1}, {"n": 2}]}';
  const { rows, notes } = await readData('t.json', text);
  expect(rows).toEqual([['1', [{ n: '1' }, { n: '2' }]]]);
  expect((await readData('t.json', text, notes[0].choice.options)).rows).toEqual([['1'], ['2']]);
});

test.each([
  ['[\n{"a": 1},\n]', /^Line 3 is not valid JSON.*trailing commas/],
  ['{"a": 1}\n\n{"a": NaN}', /^Line 3 is not valid JSON, near “\{"a": NaN\}”/],
  ['{"a": 1}\n{"a": ', /^Line 2 /],
  ['[{"a": 1}', /cut short/],
  ['{"a": 1, "a": 2}', /Duplicate key 'a'/],
  ['["\\ud800"]', /half of a surrogate pair/],
  ['[]', /no rows/],
  ['['.repeat(100_000), /nested too deeply/],
  [JSON.stringify(Array.from({ length: 20_000 }, (_, n) => ({ [`k${n}`]: 1 }))), /25,000,000 values/],
])('broken file %# is refused', async (text, message) => {
  expect((await problemOf('t.json', text)).message).toMatch(message);
});
