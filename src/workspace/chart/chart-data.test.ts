import { expect, test } from 'vitest';
import { typedTable } from '../../../test/support/typed-table.ts';
import { inSlices } from '../in-slices.ts';
import { chartData } from './chart-data.ts';
import { defaultKind, defaultSpec } from './chart-spec.ts';

async function chart(...columns) {
  const table = typedTable(...columns);
  const spec = defaultSpec(table, defaultKind(table));
  return { spec, ...(await inSlices(chartData(table, spec))) };
}

const range = (length) => Array.from({ length }, (_, index) => index);
const pairs = (points) => points.map(({ x, y }) => [x, y]);

test('bars add up their rows, and say which were left out', async () => {
  const { points, categories, notes } = await chart(
    ['name', 'VARCHAR', ['a', null, 'a', 'NULL', 'b']],
    ['n', 'DOUBLE', [1, 2, 3, 4, Number.NaN]],
  );
  expect(pairs(points)).toEqual([
    [0, 4],
    [1, 2],
    [2, 4],
  ]);
  expect(categories).toEqual(['a', 'NULL', 'NULL']);
  expect(notes).toEqual(['Left out: 1 row with NULL, NaN or an infinite value.']);
  expect((await chart(['name', 'VARCHAR', range(100).map(String)])).notes).toEqual([
    'Only the first 60 bars are drawn, leaving out 40 rows.',
  ]);
});

test('a sampled line keeps series that take turns', async () => {
  const rows = range(20_000);
  const { spec, points, notes } = await chart(
    ['day', 'DATE', rows.map((row) => row >> 2)],
    ['shop', 'VARCHAR', rows.map((row) => 'abcd'[row % 4])],
    ['sales', 'INTEGER', rows],
  );
  expect(spec).toEqual({ kind: 'line', x: 0, y: 2, series: 1 });
  expect(points).toHaveLength(5000);
  expect(new Set(points.map(({ series }) => series)).size).toBe(4);
  expect(notes[0]).toContain('5,000 points from 20,000 rows');
});

test('a histogram puts a value on an edge in the bin that starts there', async () => {
  const { points, binWidth } = await chart(['n', 'DECIMAL(2,1)', ['0.1', '0.2', '0.3', '0.3', '0.5']]);
  expect(binWidth).toBe(0.1);
  expect(points.map(({ x, y }) => [x.toFixed(1), y])).toEqual([
    ['0.1', 1],
    ['0.2', 1],
    ['0.3', 2],
    ['0.5', 1],
  ]);
});
