import { expect, test } from 'vitest';
import { parseTypeName } from '../sql/duckdb-types.ts';
import { displayText, toCell } from './format.ts';
import { parseValue } from './parse.ts';

test.for([
  ['DATE', '0001-12-31 (BC)', '0000-12-31'],
  ['DATE', '5877642-06-25 (BC)', '-5877641-06-25'],
  ['DATE', '10000-02-29', '+010000-02-29'],
  ['DATE', '-infinity', '-infinity'],
  ['TIME', '24:00:00', '24:00:00'],
  ['TIMESTAMP', '1969-12-31 23:59:59.99999', '1969-12-31T23:59:59.99999'],
  ['TIMESTAMPTZ', '2020-01-01 00:00:00+00', '2020-01-01T00:00:00Z'],
  ['INTERVAL', '00:00:00', 'PT0S'],
  ['INTERVAL', '-1 year -2 months 1 day -100:00:00.5', 'P-1Y-2M1DT-100H-0.5S'],
  ['FLOAT', '0.1', '0.1'],
  ['BLOB', 'a\\x00\\x5C', 'YQBc'],
  ['MAP(DATE, BOOLEAN[])', "{'2020-01-01'=[true, NULL]}", { '2020-01-01': [true, null] }],
  ['STRUCT(INTEGER, VARCHAR)', "(1, 'it\\'s')", ['1', "it's"]],
])('%s %s is shown as read, and has a cell', ([name, text, cell]) => {
  const type = parseTypeName(name);
  const value = parseValue(text, type);
  expect(displayText(value, type)).toBe(text);
  expect(toCell(value, type)).toEqual(cell);
});
