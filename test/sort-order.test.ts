import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyValue } from '../src/checks/inputs/arbitrary-values.ts';
import { findType } from '../src/sql/types.ts';
import { tableRows } from '../src/values/table.ts';
import { inSlices } from '../src/workspace/in-slices.ts';
import { AS_GIVEN, arrangeRows } from '../src/workspace/view/arrange-rows.ts';
import { nestedType, SCALAR_TYPES, sqlOf } from './support/arbitrary-values.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();
const ids = (table) => Array.from(tableRows(table), ([id]) => id);

async function expectDuckDbOrder(expressions) {
  const query = `FROM (VALUES ${expressions.map((sql, id) => `(${id}, ${sql})`)}) t(id, v)`;
  const table = await engine.table(query);
  for (const descending of [false, true]) {
    const sorted = await inSlices(arrangeRows(table, { ...AS_GIVEN, sort: { column: 1, descending } }));
    const expected = await engine.table(`${query} ORDER BY v ${descending ? 'DESC' : ''} NULLS LAST, id`);
    expect(ids(sorted), query).toEqual(ids(expected));
  }
}

test('the grid sorts every type as DuckDB does', async () => {
  // Inside a nested value, DuckDB's ORDER BY does not carry an interval's days into months. The grid always does.
  const nested = nestedType.filter((type) => !findType(type, ({ kind }) => kind === 'interval'));
  for (const type of [...SCALAR_TYPES, ...fc.sample(nested, { seed: 5, numRuns: 20 })]) {
    const values = fc.sample(anyValue(type), { seed: 6, numRuns: 12 });
    await expectDuckDbOrder([...values, values[0]].map((value) => sqlOf(value, type)));
  }
});

test.each([
  ['VARCHAR', ['🦆', '\uffee', 'a', 'B', '', 'é']],
  ['DOUBLE', ['nan', 'inf', '0', '-0', '-inf', 'nan']],
  [
    'INTERVAL',
    [
      '1 month',
      '30 days',
      '29 days 25 hours',
      '-1 day',
      '1 month -1 day',
      '1 day -1 hour',
      '23 hours 30 minutes',
    ],
  ],
  ['DATE', ['infinity', '12000-01-01', '0044-03-15 (BC)', '2024-01-01', '-infinity']],
  ['BIGNUM', ['9', '10', '-100', `1${'0'.repeat(50)}`]],
])('the grid sorts awkward values of %s as DuckDB does', (type, texts) =>
  expectDuckDbOrder(texts.map((text) => `'${text}'::${type}`)),
);
