import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { displayText } from '../src/values/format.ts';
import { tableRows } from '../src/values/table.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** An example that says what it gives, in a comment for each row of its last result. */
const examples = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/```sql\n(.*?)```/gs)]
    .map(([, script]) => ({
      page,
      script,
      rows: [...script.matchAll(/^-- gives: (.*)/gm)].map(([, row]) => row),
    }))
    .filter(({ rows }) => rows.length > 0),
);

test.for(examples)('an example in $page gives $rows', async ({ script, rows }) => {
  const table = await engine.table(script);
  const shown = Array.from(tableRows(table), (row) =>
    row.map((value, index) => displayText(value, table.columns[index].type)).join(' | '),
  );
  expect(shown).toEqual(rows);
});
