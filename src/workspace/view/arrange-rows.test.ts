import { expect, test } from 'vitest';
import { typedTable } from '../../../test/support/typed-table.ts';
import { parseTypeName } from '../../sql/duckdb-types.ts';
import { displayText } from '../../values/format.ts';
import { parseValue } from '../../values/parse.ts';
import { tableRows } from '../../values/table.ts';
import { inSlices } from '../in-slices.ts';
import { AS_GIVEN, arrangeRows } from './arrange-rows.ts';

const arranged = async (table, change) => [
  ...tableRows(await inSlices(arrangeRows(table, { ...AS_GIVEN, ...change }))),
];

async function filtered(typeName, texts, operator, operand) {
  const type = parseTypeName(typeName);
  const table = typedTable(['v', typeName, [null, ...texts.map((text) => parseValue(text, type))]]);
  const rows = await arranged(table, { filters: [{ column: 0, operator, operand }] });
  return rows.map(([value]) => (value === null ? null : displayText(value, type)));
}

test.each([
  ['BIGINT', ['9007199254740992', '9007199254740993'], '=', '9007199254740993', ['9007199254740993']],
  ['INTEGER', ['-2', '-1', '1'], '>', '-1.5', ['-1', '1']],
  ['INTEGER', ['1', '2'], '=', '1.5', []],
  ['INTEGER', ['1', '2000'], '≥', ' 1e3 ', ['2000']],
  ['DECIMAL(38,2)', ['0.10', '0.11'], '≤', '0.1099999999999999999999999', ['0.10']],
  ['DECIMAL(9,2)', ['0.10', '-0.10'], '≠', '.1', ['-0.10']],
  ['FLOAT', ['0.1', '0.2'], '=', '0.1', ['0.1']],
  ['DOUBLE', ['1', 'inf', 'nan'], '>', 'Infinity', ['NaN']],
  ['VARCHAR', ['NULL', 'Annul', ''], 'contains', 'nul', ['NULL', 'Annul']],
  ['VARCHAR', ['NULL', ''], 'is NULL', '', [null]],
  ['VARCHAR', ['NULL', ''], 'is not NULL', '', ['NULL', '']],
  ['VARCHAR', [' ', ''], '=', '', ['']],
  ['BOOLEAN', ['true', 'false'], '=', 'TRUE', ['true']],
  ["ENUM('low', 'mid', 'high')", ['low', 'high'], '>', 'mid', ['high']],
  ['DATE', ['2024-02-29', '2024-03-01'], '<', '2024-03-01', ['2024-02-29']],
  ['TIME', ['09:00:00', '10:00:00.5'], '>', '10:00', ['10:00:00.5']],
  ['TIMESTAMP', ['2024-01-01 00:00:00', '2024-01-01 00:00:01'], '>', '2024-01-01', ['2024-01-01 00:00:01']],
  ['TIMESTAMPTZ', ['2024-01-01 10:00:00.5'], '=', '2024-01-01T10:00:00.500Z', ['2024-01-01 10:00:00.5+00']],
  ['INTERVAL', ['1 day', '49:00:00'], '>', '2 days', ['49:00:00']],
  ['INTEGER[]', ['[1, 2]', '[1]'], '=', '[1]', ['[1]']],
])('%s %j %s %j', async (type, texts, operator, operand, expected) => {
  expect(await filtered(type, texts, operator, operand)).toEqual(expected);
});

test.each([
  ['INTEGER', '1,5'],
  ['DOUBLE', ''],
  ['BOOLEAN', 'yes'],
  ['DATE', '2023-02-29'],
  ['TIMESTAMP', '99999999-99-99'],
  ['TIMESTAMPTZ', '2024-01-01 10:00:00+02'],
  ['INTERVAL', '3 weeks'],
  ["ENUM('a')", 'b'],
])('a %s filter refuses %j', (type, operand) =>
  expect(filtered(type, [], '=', operand)).rejects.toThrow(/^Enter /),
);

test('a search, a filter and a stable sort combine over many rows', async () => {
  const ids = Array.from({ length: 20_000 }, (_, id) => id);
  const table = typedTable(['id', 'INTEGER', ids], ['group', 'VARCHAR', ids.map((id) => `G${id % 7}`)]);
  const expected = [...tableRows(table)]
    .filter(([id, group]) => id >= 50 && `${id} ${group}`.includes('3'))
    .sort((left, right) => right[1].localeCompare(left[1]));
  const filters = [{ column: 0, operator: '≥', operand: '50' }];
  expect(await arranged(table, { search: '3', filters, sort: { column: 1, descending: true } })).toEqual(
    expected,
  );
});

test('endless work lets timers run, and ends when aborted', async () => {
  function* endless() {
    for (;;) yield;
  }
  const aborting = new AbortController();
  setTimeout(() => aborting.abort());
  expect(await inSlices(endless(), aborting.signal)).toBeUndefined();
});
