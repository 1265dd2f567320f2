import fc from 'fast-check';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { typedTable } from '../../../test/support/typed-table.ts';
import { INFINITE_DATE } from '../../values/calendar.ts';
import { csvLines, tsvText } from './csv.ts';
import { EXPORT_FORMATS } from './formats.ts';

const write = (label, ...columns) =>
  EXPORT_FORMATS.find((format) => format.label === label).write(typedTable(...columns));
const text = async (label, ...columns) => (await write(label, ...columns)).text();
const parquetRows = async (...columns) =>
  parquetReadObjects({ file: await (await write('Parquet', ...columns)).arrayBuffer(), utf8: false });

test('formulas stay text and negative numbers stay numbers, in CSV and TSV', () => {
  const table = typedTable(
    ['=a', 'VARCHAR', ['=1+1', ' @x', '-5', '＋1', '', null]],
    ['n', 'DOUBLE', [-1.5, -Infinity, -0, 1e21, Number.NaN, null]],
  );
  expect([...csvLines(table)]).toEqual([
    "'=a,n",
    "'=1+1,-1.5",
    "' @x,'-Infinity",
    "'-5,-0",
    "'＋1,1e+21",
    '"",NaN',
    ',',
  ]);
  expect(tsvText(table, true)).toBe("'=a\tn\n'=1+1\t-1.5\n' @x\t'-Infinity\n'-5\t-0\n'＋1\t1e+21\n\tNaN\n\t");
});

test('a value cannot break out of its field', () => {
  const table = typedTable(['t', 'VARCHAR', ['a\t=1', 'a\n=1', '"=1"', 'a;b', 'x,"y"']]);
  expect([...csvLines(table)].slice(1)).toEqual(['"a\t=1"', '"a\n=1"', '"""=1"""', '"a;b"', '"x,""y"""']);
  expect(tsvText(table, false)).toBe('"a\t=1"\n"a\n=1"\n"""=1"""\na;b\nx,"y"');
});

test('JSON keeps every digit and every column', async () => {
  const json = await text(
    'JSON',
    ['n', 'HUGEINT', [2n ** 100n]],
    ['n', 'DECIMAL(30,2)', ['12345678901234567890.10']],
    ['n_1', 'DOUBLE[]', [[Number.NaN, -0, null]]],
    ['s', 'STRUCT(j JSON, b BLOB, m MAP(DATE, BOOLEAN))', [['{"a":1.0}', Uint8Array.of(255), [[0, true]]]]],
  );
  expect(json).toBe(
    '[\n  {"n":1267650600228229401496703205376,"n_2":12345678901234567890.10,"n_1":["NaN",-0,null],' +
      '"s":{"j":{"a":1.0},"b":"/w==","m":{"1970-01-01":true}}}\n]\n',
  );
  expect(JSON.parse(await text('JSON', ['n', 'INTEGER', []]))).toEqual([]);
});

test('any text in a Markdown table renders as itself', async () => {
  const unit = fc.constantFrom(...'\\|*_`~[]()<>!&#; aé1', '<b>', '&amp;', '[a](b)', '![a](b)', '__a__');
  const texts = fc.sample(fc.string({ unit, maxLength: 8 }), { seed: 7, numRuns: 300 });
  const markdown = await text('Markdown', ['a|b', 'VARCHAR', texts]);
  const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
  expect(html.match(/<td>.*?<\/td>/g)).toEqual(
    texts.map((text) => renderToStaticMarkup(createElement('td', {}, text))),
  );
});

test('Markdown marks NULL, breaks lines and escapes addresses', async () => {
  expect(await text('Markdown', ['snake_case', 'VARCHAR', [null, 'a\r\nb', 'https://www.a.test']])).toBe(
    '| snake_case |\n| --- |\n| *NULL* |\n| a<br>b |\n| https\\://www\\.a.test |\n',
  );
});

test('Parquet reads back the same, nested values and repeated names included', async () => {
  const rows = await parquetRows(
    ['n', 'UBIGINT', [2n ** 64n - 1n, null]],
    [
      'n',
      'STRUCT(a VARCHAR[], m MAP(VARCHAR, INTEGER))',
      [
        [['é', null], [['k', 1]]],
        [[], []],
      ],
    ],
    ['b', 'BLOB', [Uint8Array.of(0, 255), null]],
  );
  expect(rows).toEqual([
    { n: 2n ** 64n - 1n, n_1: { a: ['é', null], m: { k: 1 } }, b: Uint8Array.of(0, 255) },
    { n: null, n_1: { a: [], m: {} }, b: null },
  ]);
});

test('Parquet marks integers and JSON in the ways that DuckDB reads', async () => {
  const columns = [
    ['n', 'SMALLINT', [1]],
    ['j', 'JSON', ['{"a":1}']],
  ];
  const [, n, j] = parquetMetadata(await (await write('Parquet', ...columns)).arrayBuffer()).schema;
  expect([n.converted_type, n.logical_type, j.converted_type]).toEqual(['INT_16', undefined, 'JSON']);
  expect(await parquetRows(...columns)).toEqual([{ n: 1, j: { a: 1 } }]);
});

test('Parquet keeps the sign of zero, over several row groups', async () => {
  const zeros = Array.from({ length: 200_010 }, (_, row) => (row % 2 ? -0 : 0));
  const rows = await parquetRows(['z', 'DOUBLE', zeros]);
  expect(rows.filter(({ z }, row) => Object.is(z, zeros[row])).length).toBe(zeros.length);
});

test.each([
  ['HUGEINT', 10n ** 38n, '38 digits'],
  ['DATE[]', [INFINITE_DATE], 'infinite dates'],
  ['TIME', 86_400_000_000, '24:00'],
  ['INTERVAL', { months: 0, days: 0, micros: 1n }, 'whole milliseconds'],
  ['BIT', '101', 'no type for BIT'],
])('Parquet refuses a %s that it would change', (type, value, reason) =>
  expect(write('Parquet', ['v', type, [null, value]])).rejects.toThrow(
    new RegExp(`^In row 2 of v, .*${reason}`),
  ),
);
