import { describe, expect, test } from 'vitest';
import { instantiate, MAIN_SCRIPT } from '../src/dialects/content.ts';
import { loadContent } from '../src/dialects/registry.ts';
import { failureText } from '../src/engine/failure.ts';
import { cellsOf, testEngine } from './support/engine.ts';
import { expectTestsToPass } from './support/tests.ts';

const engine = testEngine();
const { examples, templates } = await loadContent('duckdb');

/** Each result of a script, as its rows with `|` between the cells. */
const RESULTS = {
  add_tax: [['23.99']],
  multiples_of: [['1|7', '2|14', '3|21']],
  title_case: [['Hello World']],
  split_words: [['one|1', 'row|5', 'each|9']],
  geometric_mean: [['4']],
  initials: [['UDF']],
  fibonacci: [['1|1', '2|1', '3|2', '4|3', '5|5']],
  root_mean_square: [['5']],
  digit_sum: [['35']],
  count_bits: [['8']],

  'A first function': [
    [
      'Crème Brûlée in 10 Minutes|creme-brulee-in-10-minutes',
      'SQL & JavaScript: a Love Story|sql-javascript-a-love-story',
      'null|null',
    ],
  ],
  'Overloads and defaults': [['quarterly-r…|48.2 kB|41 s', 'product-pho…|731.0 MB|19 min']],
  'Clean a CSV file': [
    [
      'A-101|2025-03-04|1250.00|USD',
      'A-102|2025-03-07|89.90|USD',
      'A-103|2025-03-12|-40.00|USD',
      'A-104|2025-03-15|310.25|EUR',
      'A-105|null|18.00|EUR',
      'A-106|2025-03-21|null|null',
      'A-107|2025-03-28|2000.00|EUR',
    ],
  ],
  'An aggregate in windows': [
    ['cocoa|13.2|13.875', 'wheat|5.2|4.5'],
    [
      'cocoa|1|10.0|100|10|10',
      'cocoa|2|12.0|300|11.5|11.5',
      'cocoa|3|11.0|100|11.4|11.75',
      `cocoa|4|15.0|500|13.2|${8600 / 600}`,
      'wheat|1|4.0|200|4|4',
      'wheat|2|5.0|200|4.5|4.5',
      'wheat|3|8.0|100|5.2|6',
    ],
  ],
  'Streaks of active days': [['amber|4|2025-06-07', 'cedar|3|2025-06-18', 'birch|1|2025-06-02']],
  Generators: [
    ['office|145.51', 'furniture|100.00'],
    [
      'New desk #office #furniture|1|33.34',
      'New desk #office #furniture|2|33.33',
      'New desk #office #furniture|3|33.33',
      'Paper and ink #Office|1|22.76',
      'Paper and ink #Office|2|22.75',
    ],
  ],
  'Reshape JSON': [
    [
      '1|sign_in|{"type":"sign_in","account":{"name":"amber","password":"***"}}',
      '2|order|{"type":"order","number":9007199254740993,"cards":[{"token":"***"}]}',
    ],
    [
      '1|$.account.name|amber',
      '1|$.account.password|***',
      '1|$.type|sign_in',
      '2|$.cards[0].token|***',
      '2|$.number|9007199254740993',
      '2|$.type|order',
    ],
  ],
  'Share code between files': [
    [
      '978-0-00-000000-2|9780000000002|true',
      '978 1 11 111111 3|9781111111113|true',
      '978-1-11-111111-9|9781111111119|false',
    ],
  ],
  // There are 9,592 primes below 100,000, and 40,000 numbers coprime to it, 1 among them.
  'WebAssembly from source': [['9592|39999']],
  'One function, four languages': [
    ['Paris|339|339|339|339|true', 'Nairobi|6818|6818|6818|6818|true', 'Sydney|16995|16995|16995|16995|true'],
  ],
};

async function expectResultsTwice(files, expected) {
  for (const [path, text] of files) engine.files.set(path, text);
  for (let press = 0; press < 2; press++) {
    const outcomes = await engine.run(files.get(MAIN_SCRIPT));
    expect(outcomes.flatMap(({ failure }) => (failure ? failureText(failure) : []))).toEqual([]);
    const tables = outcomes.flatMap(({ rows }) => rows ?? []);
    expect(tables.map((table) => cellsOf(table).map((row) => row.map(String).join('|')))).toEqual(expected);
  }
}

async function languagesDefined() {
  return new Set((await engine.supervisor.snapshot()).functions.map(({ language }) => language));
}

test.each(examples)('example: $title', async ({ title, files, languages }) => {
  await expectResultsTwice(files, RESULTS[title]);
  expect(await languagesDefined()).toEqual(new Set(languages));
  await expectTestsToPass(engine, { path: MAIN_SCRIPT, text: files.get(MAIN_SCRIPT) });
});

describe.each(templates)('template: $language $variant', (template) => {
  test('runs, also when its name is taken', async () => {
    const first = instantiate(template, []);
    await expectResultsTwice(first, RESULTS[template.name]);
    const second = instantiate(template, [...first.values()]);
    for (const [path, text] of second) engine.files.set(path, text);
    const outcomes = await engine.run(second.get(MAIN_SCRIPT), { path: 'second.sql' });
    expect(cellsOf(outcomes.at(-1).rows).map((row) => row.join('|'))).toEqual(RESULTS[template.name][0]);

    await expectTestsToPass(engine, { path: 'second.sql', text: second.get(MAIN_SCRIPT) });

    const { functions } = await engine.supervisor.snapshot();
    const { name, language } = template;
    const kind = template.variant.split(' ')[0];
    expect(functions).toMatchObject([
      { name, language, kind },
      { name: `${name}_2`, language, kind },
    ]);
  });
});

test('the opening example needs only JavaScript', () => {
  expect(examples[0].languages).toEqual(['javascript']);
});
