import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { problemOf, readData } from '../../../../test/support/import.ts';

const read = (text, options?) => readData('t.csv', text, options);

const CLEAN = 'id,name,price,day\n007,"Ito, Mei",1234.5,2024-01-31\n012,Björn,0.25,2024-02-01\n';
const TABLE = {
  columns: ['id VARCHAR', 'name VARCHAR', 'price DOUBLE', 'day DATE'],
  rows: [
    ['007', 'Ito, Mei', '1234.5', '2024-01-31'],
    ['012', 'Björn', '0.25', '2024-02-01'],
  ],
};

describe('a file as people save it gives the table of a clean one', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      'byte-order mark': `\ufeff${CLEAN}`,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('\n', '\r\n').trimEnd(),
      'empty rows': `\n${CLEAN.replace('\n012', '\n\n  \n,,,\n012')}\n,,,\n`,
      'a title': `Prices\n${CLEAN}`,
      'a title padded by a spreadsheet': `Prices,,,\n,,,\n${CLEAN}`,
      'details of the export': `Report,Prices\nExported,2024-05-01\n\n${CLEAN}`,
      comments: `# made by hand, today\n# version 2\n${CLEAN}`,
      'trailing separators': CLEAN.replaceAll('\n', ',\n'),
      'trailing separators below the header': CLEAN.replace(/(\d)\n/g, '$1,\n'),
      padding: 'id , name, price ,day \n 007,  "Ito, Mei" , 1234.5,2024-01-31 \n012,\tBjörn ,0.25,2024-02-01',
      'everything quoted':
        '"id","name","price","day"\n"007","Ito, Mei","1234.5","2024-01-31"\n"012","Björn","0.25","2024-02-01"',
      German: 'id;name;price;day\n007;Ito, Mei;1.234,50;31.01.2024\n012;Björn;0,25;01.02.2024',
      French: 'id;name;price;day\n007;Ito, Mei;1\u202f234,5;31/01/2024\n012;Björn;0,25;01/02/2024',
      American: 'id\tname\tprice\tday\n007\tIto, Mei\t1,234.50\t1/31/2024\n012\tBjörn\t2.5E-01\t2/1/2024',
      'a sep= line':
        'sep=:\r\nid:name:price:day\n007:Ito, Mei:1234.5:31 Jan 2024\n012:Björn:.25:February 1, 2024',
    }),
  )('%s', async (_, text) => expect(await read(text)).toMatchObject(TABLE));

  test('gzipped', async () => {
    expect(await readData('t.CSV.gz', gzipSync(Buffer.from(CLEAN)))).toMatchObject(TABLE);
  });

  test('and what was left out is told', async () => {
    const { notes, decided } = await read('Prices\n\na;b\n1,5;x\n\n2;y');
    expect(decided).toEqual({
      encoding: 'utf-8',
      separator: ';',
      skipLines: 2,
      header: true,
      decimalMark: ',',
    });
    expect(notes.map(({ text }) => text)).toEqual([
      'Line 1 (“Prices”) is taken for a title. The table starts at line 3.',
      'Skipped 1 empty line.',
    ]);
  });
});

test.each([
  ['1|-2|', 'BIGINT', ['1', '-2', null]],
  ['9223372036854775807|-9223372036854775808', 'BIGINT'],
  ['9223372036854775808|1', 'HUGEINT'],
  [`${'9'.repeat(39)}|1`, 'VARCHAR'],
  ['0.1|2|0.30000000000000004|1e+300|NaN|-Infinity', 'DOUBLE'],
  ['0.12345678901234567891|2', 'DECIMAL(21,20)', ['0.12345678901234567891', '2.00000000000000000000']],
  ['9007199254740993|0.5', 'DECIMAL(17,1)', ['9007199254740993.0', '0.5']],
  ['1e999|1', 'VARCHAR'],
  ['1|01', 'VARCHAR'],
  ['+4412|+4413', 'VARCHAR'],
  ['12E3|14E2', 'VARCHAR'],
  ['Nan|Inf', 'VARCHAR'],
  ['555 123 456|192.168.100.200', 'VARCHAR'],
  ['TRUE|false', 'BOOLEAN', [true, false]],
  ['2024-02-29|2023-02-29', 'VARCHAR'],
  ['13/01/2024|01/13/2024', 'VARCHAR'],
  [
    '2024-01-02|2024-01-02 03:04:05.000006',
    'TIMESTAMP',
    ['2024-01-02T00:00:00', '2024-01-02T03:04:05.000006'],
  ],
  ['1/13/2024 12:30 AM|1/2/2024 1:00:09 pm', 'TIMESTAMP', ['2024-01-13T00:30:00', '2024-01-02T13:00:09']],
  [
    '2024-01-02T00:30:00+01:00|2024-01-02T00:30Z',
    'TIMESTAMP WITH TIME ZONE',
    ['2024-01-01T23:30:00Z', '2024-01-02T00:30:00Z'],
  ],
  ['2024-01-02T00:30:00Z|2024-01-02T00:30:00', 'VARCHAR'],
  ['2024-01-02 03:04:05.123456789', 'VARCHAR'],
  ['09:30|23:59:59.5', 'TIME', ['09:30:00', '23:59:59.5']],
  ['1:30|2:15', 'VARCHAR'],
])('%s is %s', async (cells, type, values = cells.split('|')) => {
  const { columns, rows } = await read(
    `k,v\n${cells
      .split('|')
      .map((cell) => `1,${cell}\n`)
      .join('')}`,
  );
  expect([columns[1], rows.map((row) => row[1])]).toEqual([`v ${type}`, values]);
});

test.each(['12 kg', '$1,200.50', '15%'])('%s is kept as text, and that is said', async (cell) => {
  const { rows, notes } = await read(`k;v\n1;${cell}`);
  expect(rows).toEqual([['1', cell]]);
  expect(notes).toMatchObject([{ text: `v is text, since line 2 has “${cell}”.`, important: true }]);
});

test('padding is kept inside quotes, and everywhere on request', async () => {
  const text = 'a,b\n x ,  " y, z " ';
  expect((await read(text)).rows).toEqual([['x', ' y, z ']]);
  expect((await read(text, { trim: false })).rows).toEqual([[' x ', ' y, z ']]);
});

test('the last of many rows decides a type, and a note names it', async () => {
  const text = `n,m\n${'1,2\n'.repeat(30_000)}n/a,2\n`;
  const { columns, notes } = await read(text);
  expect(columns).toEqual(['n VARCHAR', 'm BIGINT']);
  expect(notes[0].text).toBe('n is text, since line 30002 has “n/a”.');
  const settled = await read(text, notes[0].choice.options);
  expect([settled.columns[0], settled.rows.at(-1)]).toEqual(['n BIGINT', [null, '2']]);
});

test.each([
  ['a,,A,a_1,a\n1,2,3,4,5', ['a', 'column1', 'A_2', 'a_1', 'a_3'], 1],
  [',name\n0,x\n1,y', ['column0', 'name'], 2],
  ['name,\nMei,Oslo\nIto,Rome', ['name', 'column1'], 2],
  ['Mei,34\nIto,52', ['column0', 'column1'], 2],
  ['1,5;2,5\n3,5;4,5', ['column0', 'column1'], 2],
  ['land,people,2023\nx,1,2.5', ['land', 'people', '2023'], 1],
  ['a,b', ['a', 'b'], 0],
  ['word\nx\n\ny|z\n\n', ['word'], 3],
])('the header of %j', async (text, names, count) => {
  const { columns, rows } = await read(text);
  expect([columns.map((column) => column.split(' ')[0]), rows.length]).toEqual([names, count]);
});

describe('an ambiguous file names the cause, and each choice settles it', () => {
  test.each([
    [
      'd,n\n01/01/2024,1\n01/02/2024,2',
      /“01\/02\/2024” on line 3, in column d/,
      [
        ['2024-02-01', '2'],
        ['2024-01-02', '2'],
        ['01/02/2024', '2'],
      ],
    ],
    [
      'k;n\n"a\nb";5\nc;1.234',
      /“1.234” on line 4, in column n/,
      [
        ['c', '1.234'],
        ['c', '1234'],
        ['c', '1.234'],
      ],
    ],
    [
      'k,n\na,"1,234"',
      /“1,234” on line 2/,
      [
        ['a', '1234'],
        ['a', '1.234'],
        ['a', '1,234'],
      ],
    ],
    [
      'k,n\na,"1,2"',
      /“1,2” on line 2/,
      [
        ['a', '1.2'],
        ['a', '1,2'],
      ],
    ],
    ['a,b\n1,2\n3', /Line 3 \(“3”\) has 1 value, but line 1 has 2/, [['3', null]]],
    ['a,b\n1,2\n3,4,5', /Line 3 .* has 3 values, but line 1 has 2/, [['3', '4', '5']]],
    ['a,b\n1,2,3\n4,5,6', /Line 2 .* has 3 values/, [['4', '5', '6']]],
    ['name,age\nMei,1\nIto, Mei,', /Line 3 .* has 3 values/, [['Ito', 'Mei']]],
    [
      ',n\nx,few\ny,1',
      /either could be the header/,
      [
        ['y', '1'],
        ['y', '1'],
      ],
    ],
    ['name\nMei\nIto, Mei', /Line 3 .* has 2 values/, [['Ito, Mei'], ['Ito', 'Mei']]],
    [
      '1,a;b\n2,c;d',
      /as evenly at commas as at semicolons/,
      [
        ['2', 'c;d'],
        ['2,c', 'd'],
      ],
    ],
    [
      'k,n\na,1\nb,2\nTotal,3',
      /Line 4 .* totals/,
      [
        ['b', '2'],
        ['Total', '3'],
      ],
    ],
    [
      'm,t\nkg,s\n1,2',
      /Line 2 .* units/,
      [
        ['1', '2'],
        ['1', '2'],
        ['1', '2'],
      ],
    ],
    [
      'land,2023\nx,1.5',
      /Line 1 .* column names or data/,
      [
        ['x', '1.5'],
        ['x', '1.5'],
      ],
    ],
  ])('%j', async (text, message, lastRows) => {
    const problem = await problemOf('t.csv', text);
    expect(problem.message).toMatch(message);
    const tables = await Promise.all(problem.choices.map(({ options }) => read(text, options)));
    expect(tables.map(({ rows }) => rows.at(-1))).toEqual(lastRows);
  });

  test('one column settles another', async () => {
    const { rows } = await read('a;b;c;d\n1.234;0,5;01/02/2024;13/02/2024');
    expect(rows).toEqual([['1234', '0.5', '2024-02-01', '2024-02-13']]);
  });

  test('text that is not UTF-8', async () => {
    const western = Buffer.from('a,b\n1,caf\xe9 \x80', 'latin1');
    const problem = await problemOf('t.csv', western);
    expect(problem.message).toMatch(/^Line 2 is not UTF-8 text: “1,caf\ufffd/);
    expect((await read(western, problem.choices[0].options)).rows).toEqual([['1', 'café €']]);
    for (const mark of ['\ufeff', '']) {
      const wide = Buffer.from(`${mark}a\tb\n1\tx`, 'utf16le');
      const { choices } = await problemOf('t.csv', wide);
      expect((await read(wide, choices[1].options)).rows).toEqual([['1', 'x']]);
    }
  });
});

test.each([
  ['a,b\r\n1,2\r\n3,"open\r\n4,5', /quote that opens “"open” on line 3 is never closed/],
  ['a,b\n1,"open\n2,"x"\n', /on line 2 is not closed at the end of a value/],
  ['', /It is empty/],
  ['\n,,\n', /It has no data/],
  ['<!DOCTYPE html><html>', /web page/],
  [`${'a,'.repeat(2000)}a`, /more than 2,000 columns/],
])('broken file %# is refused', async (text, message) => {
  expect((await problemOf('t.csv', text)).message).toMatch(message);
});

test('any quoted text comes back as it was', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'x ,;\t"\n\r\'\\é😀') })
    .map((value) => `${value}x${value}`);
  const file = fc.tuple(
    fc.array(fc.tuple(text, text)),
    fc.constantFrom(...',;\t|'),
    fc.constantFrom('\n', '\r\n'),
  );
  const property = fc.asyncProperty(file, async ([rows, separator, lineEnd]) => {
    const lines = [['a', 'b'], ...rows].map((row) =>
      row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator),
    );
    expect((await read(lines.join(lineEnd))).rows).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
