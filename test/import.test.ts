import { fileURLToPath } from 'node:url';
import { gzipSync, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { cellsOf, readFolder, testEngine } from './support/engine.ts';

const engine = testEngine();
const fixtures = new Map(readFolder(fileURLToPath(new URL('fixtures/import', import.meta.url))));

function add(path, content = fixtures.get(path)) {
  engine.files.set(path, content);
  return `FROM '${path}'`;
}

/** Each column's type and values, by name. */
async function columnsOf(query) {
  const table = await engine.table(query);
  const rows = cellsOf(table);
  return Object.fromEntries(
    table.columns.map(({ name, typeName }, at) => [name, [typeName, ...rows.map((row) => row[at])]]),
  );
}

const MOMENT = '1969-12-31T23:59:59.999999';
const TYPES = {
  flag: ['BOOLEAN', true],
  tiny: ['TINYINT', '-128'],
  unsigned: ['UINTEGER', '4294967295'],
  big: ['UBIGINT', '18446744073709551615'],
  single: ['FLOAT', '0.1'],
  price: ['DECIMAL(4,2)', '-0.05'],
  long: ['DECIMAL(38,10)', '-1234567890123456789012345678.0123456789'],
  text: ['VARCHAR', "\ufeff é'\\ "],
  kind: ['VARCHAR', 'a'],
  bytes: ['BLOB', 'AP8='],
  day: ['DATE', '0001-01-01'],
  clock: ['TIME', '23:59:59.999999'],
  naive: ['TIMESTAMP', MOMENT],
  zoned: ['TIMESTAMP WITH TIME ZONE', `${MOMENT}Z`],
  lists: ['BIGINT[][]', [['1', null], [], null]],
  points: [`STRUCT("it's" VARCHAR, at TIMESTAMP)[]`, [{ "it's": 'a, b', at: MOMENT }]],
  counts: ['MAP(INTEGER, DECIMAL(3,1))', { 2: '1.5', 1: null }],
};

test.each(['types.parquet', 'types.arrow', 'types.arrows'])('%s keeps every type', async (path) => {
  const expected = Object.entries(TYPES).map(([name, [type, value]]) => [name, [type, value, null, value]]);
  expect(await columnsOf(add(path))).toEqual(Object.fromEntries(expected));
});

test("Parquet in DuckDB's and Spark's ways", async () => {
  expect(await engine.rows(add('duckdb.parquet'))).toEqual([
    ['00112233-4455-6677-8899-aabbccddeeff', 'P1Y2M3DT1.5S', '{"n":12345678901234567890}', '-1.50', '2.500'],
  ]);
  expect(await engine.rows(add('int96.parquet'))).toEqual([[MOMENT], [null], [MOMENT]]);
});

test.each(['lz4.feather', 'zstd.feather'])('%s, with the types that Polars writes', async (path) => {
  const pair = [
    ['longer than twelve bytes', ['1'], 'PT1.5S'],
    [null, [], null],
  ];
  expect(await engine.rows(add(path))).toEqual(Array(100).fill(pair).flat());
});

test.each(['nanos.parquet', 'nanos.arrow'])('%s is refused by column, not rounded', async (path) => {
  expect((await engine.failure(add(path))).message).toMatch(/In column seen, a time has nanoseconds/);
});

test.each(['types.parquet', 'types.arrow', 'types.arrows', 'cells.xlsx'])(
  '%s is refused when cut short or not what it says',
  async (path) => {
    const whole = fixtures.get(path);
    for (const content of [whole.slice(0, -200), whole.slice(0, 20), 'a,b\n1,2\n'])
      expect((await engine.failure(add(path, content))).message).toMatch(/cannot be read: It is damaged/);
  },
);

test.each(['cells.xlsx', 'cells-1904.xlsx'])(
  '%s has exact dates and numbers, and keeps an error cell',
  async (path) => {
    expect(await columnsOf(add(path))).toEqual({
      code: ['VARCHAR', '007', '12'],
      amount: ['DOUBLE', '1.234', '0.1'],
      day: ['DATE', '2024-02-29', '1904-03-01'],
      at: ['TIMESTAMP', '2024-01-02T10:00:01', '2024-01-02T23:59:59.123'],
      clock: ['TIME', '08:20:00', null],
      paid: ['BOOLEAN', true, false],
      ratio: ['VARCHAR', '0.5', '#DIV/0!'],
      took: ['DOUBLE', '1.5', null],
    });
    expect(engine.log.map(({ text }) => text)).toEqual([
      `${path}: Sheet “Sheet” is read, and not “About”.`,
      `${path}: Row 1 (“Made-up orders”) is taken for a title. The table starts at row 3.`,
      `${path}: ratio is text, since row 5 has “#DIV/0!”.`,
    ]);
  },
);

test('a workbook with several sheets needs one named, and says which it left', async () => {
  const query = add('sheets.xlsx');
  expect((await engine.failure(query)).message).toMatch('2 sheets have data: “Sheet”, “Formulas”');
  add('sheets.xlsx.options', '{"sheet": "Sheet"}');
  expect(await engine.rows(query)).toEqual([['1900-01-31']]);
  expect(engine.log[0].text).toMatch('Sheet “Sheet” is read, and not “Formulas”.');
  add('sheets.xlsx.options', '{"sheet": "Formulas"}');
  expect((await engine.failure(query)).message).toMatch(
    'Row 2 has a formula that was saved without its result',
  );
});

test('a small file that would expand past a limit is refused', async () => {
  const parts = unzipSync(fixtures.get('cells.xlsx'));
  const sheet =
    '<worksheet><sheetData><row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData></worksheet>';
  const far = zipSync({ ...parts, 'xl/worksheets/sheet1.xml': strToU8(sheet) });
  expect((await engine.failure(add('far.xlsx', far))).message).toMatch('more than 25,000,000 values');
  const zeros = Buffer.concat(Array(251).fill(gzipSync(new Uint8Array(1_000_000))));
  expect((await engine.failure(add('zeros.csv.gz', zeros))).message).toMatch('unpacks to more than 250 MB');
});

test('text formats reach DuckDB exactly', async () => {
  const csv = add(
    't.csv',
    'n;"a ""b""";x\n170141183460469231731687303715884105;"\0\r\n";0,12345678901234567891',
  );
  expect(await columnsOf(csv)).toEqual({
    n: ['HUGEINT', '170141183460469231731687303715884105'],
    'a "b"': ['VARCHAR', '\0\r\n'],
    x: ['DECIMAL(21,20)', '0.12345678901234567891'],
  });
  const value = { 'a\'\\"': [' NULL', 'NULL', '', null, '}]\\'], 'x y': { z: true } };
  expect(await engine.rows(add('t.jsonl', JSON.stringify({ value })))).toEqual([[value]]);
  expect(await columnsOf(add('header.tsv', 'a\tb\n'))).toEqual({ a: ['VARCHAR'], b: ['VARCHAR'] });
});

test('the options file settles an ambiguity, and a view follows its changes', async () => {
  const query = add('days.csv', 'day\n01/02/2024\n');
  expect(await engine.failure(query)).toMatchObject({
    message:
      'days.csv cannot be read: “01/02/2024” on line 2, in column day, could have the day or the month first.',
    hint: expect.stringContaining('days.csv.options: {"dateOrder":"day-first"} (1 February 2024) or'),
  });
  add('days.csv.options', '{"dateOrder": "day-first"}');
  expect(await engine.rows(`CREATE VIEW days AS ${query}; FROM days`)).toEqual([['2024-02-01']]);
  add('days.csv.options', '{"dateOrder": "month-first"}');
  expect(await engine.rows('FROM days')).toEqual([['2024-01-02']]);
  for (const [options, message] of [
    ['{"dateorder": 1}', 'unknown option dateorder'],
    ['{"dateOrder": "dmy"}', 'wrong value for dateOrder. Use "day-first" or "month-first"'],
    ['{', 'days.csv.options is not valid JSON'],
  ]) {
    add('days.csv.options', options);
    expect((await engine.failure(query)).message).toMatch(message);
  }
});

test('Stop ends the import of a changed file, and keeps the database', async () => {
  const query = add('big.csv', 'a,b\n1,2\n');
  await engine.rows(`CREATE TABLE kept AS ${query}`);
  add('big.csv', `a,b\n${'1,2\n'.repeat(2_000_000)}`);
  // A lookup of the options comes after the run has started and before the file is parsed.
  const lookup = vi.spyOn(engine.files, 'get').mockImplementation((path) => {
    if (path === 'big.csv.options') engine.supervisor.stop();
    return Map.prototype.get.call(engine.files, path);
  });
  expect((await engine.failure(query)).kind).toBe('stopped');
  lookup.mockRestore();
  engine.files.delete('big.csv');
  expect(await engine.rows('FROM kept')).toEqual([['1', '2']]);
});
