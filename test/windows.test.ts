import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testEngine } from './support/engine.ts';

const engine = testEngine();

/** Order matters to `items`, so it equals the built-in `list` only if a frame has the same rows in the same order. */
const SETUP = `
  CREATE AGGREGATE FUNCTION items(n INTEGER) RETURNS INTEGER[] LANGUAGE javascript AS $$
  export const create_state = () => [], accumulate = (list, n) => (list.push(n), list);
  export const merge = (a, b) => a.concat(b.splice(0)), finish = (list) => list.length ? list.splice(0) : null;
  $$;
  CREATE AGGREGATE FUNCTION work(n BIGINT) RETURNS INTEGER LANGUAGE javascript AS $$
  let calls = 0;
  export const create_state = () => 0, accumulate = () => ++calls, merge = () => ++calls, finish = () => calls;
  $$;
  CREATE TABLE t AS SELECT i::INTEGER AS id, (hash(i) % 3)::INTEGER AS p, nullif(hash(i, 1) % 90, 0)::INTEGER AS o FROM range(400) r(i);`;

const distance = fc.constantFrom(0, 1, 3, 70);
const frame = fc
  .tuple(
    fc.constantFrom('ROWS', 'RANGE', 'GROUPS'),
    fc.oneof(
      fc.constantFrom('UNBOUNDED PRECEDING', 'CURRENT ROW'),
      distance.map((n) => `${n} PRECEDING`),
    ),
    fc.oneof(
      fc.constantFrom('UNBOUNDED FOLLOWING', 'CURRENT ROW'),
      distance.map((n) => `${n} FOLLOWING`),
    ),
  )
  .map(([unit, from, to]) => `${unit} BETWEEN ${from} AND ${to}`);
const window = fc.tuple(
  fc.constantFrom('', 'PARTITION BY p', 'PARTITION BY id % 50'),
  fc.constantFrom('ORDER BY o', 'ORDER BY id DESC', 'ORDER BY o DESC NULLS FIRST'),
  fc.oneof(
    frame,
    fc.constantFrom(
      '',
      'ROWS BETWEEN 5 PRECEDING AND 2 PRECEDING',
      'ROWS BETWEEN 2 PRECEDING AND id % 4 FOLLOWING',
    ),
  ),
);

test('a frame has the rows that DuckDB gives a built-in, in their order', async () => {
  await engine.rows(SETUP);
  const filter = fc.constantFrom('', 'FILTER (WHERE id % 3 > 0)');
  // Another window sorts the rows again before or after ours.
  const other = fc.constantFrom('0', 'rank() OVER (ORDER BY hash(id))', 'items(o) OVER w');
  const property = fc.asyncProperty(window, filter, other, async (parts, where, extra) => {
    // DuckDB's own FILTER loses the order of a whole partition, so its list is filtered afterwards.
    const builtIn = where ? 'nullif([n FOR n IN list(id) OVER w IF n % 3 > 0], [])' : 'list(id) OVER w';
    // For a whole partition it sorts the list again, which can reorder ties, so there we allow none.
    const [partition, order, frame] = parts;
    const spec = `${partition} ${order}${/UNBOUNDED.*UNBOUNDED/.test(frame) ? ', id' : ''} ${frame}`;
    const query = `SELECT items(id) ${where} OVER w AS ours, ${builtIn} AS theirs, len(ours) AS again, ${extra} AS extra
      FROM t WINDOW w AS (${spec})`;
    const check = `SELECT count(*) FILTER (ours IS NOT DISTINCT FROM theirs AND again IS NOT DISTINCT FROM len(theirs)), count(extra) >= 0 FROM (${query})`;
    expect(await engine.rows(check)).toEqual([['400', true]]);
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test.for(['', 'ROWS UNBOUNDED PRECEDING', 'ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING'])(
  'a frame with no order ends at its own row: %s',
  async (spec) => {
    await engine.rows(SETUP);
    const query = `SELECT id, items(id) OVER (${spec}) AS ours, rank() OVER (ORDER BY hash(id)) AS r FROM t`;
    expect(
      await engine.rows(`SELECT count(*) FILTER (list_contains(ours, id) AND r > 0) FROM (${query})`),
    ).toEqual([['400']]);
  },
);

test('rows keep their order across many batches and partitions', async () => {
  await engine.rows(SETUP);
  const query = `SELECT items(i) OVER w AS ours, list(i) OVER w AS theirs, len(ours) AS again FROM range(150000) r(i)
    WINDOW w AS (PARTITION BY i % 7 ORDER BY hash(i) % 1000 ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)`;
  expect(await engine.rows(`SELECT count(*) FILTER (ours = theirs AND again > 1) FROM (${query})`)).toEqual([
    ['150000'],
  ]);
});

test.for([
  ['ORDER BY i', 1],
  ['ORDER BY i // 10', 1],
  ['PARTITION BY i % 2', 1.1],
  ['ORDER BY i ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING', 40],
])('OVER (%s) makes at most %d calls for each row', async ([spec, perRow]) => {
  await engine.rows(SETUP);
  const [[calls]] = await engine.rows(
    `SELECT max(calls) FROM (SELECT work(i) OVER (${spec}) AS calls FROM range(20000) r(i))`,
  );
  expect(Number(calls)).toBeGreaterThanOrEqual(20_000);
  expect(Number(calls)).toBeLessThanOrEqual(20_000 * perRow);
});

test('a group far larger than the memory limit is aggregated', async () => {
  await engine.rows(`${SETUP} SET memory_limit = '20MB'`);
  expect((await engine.failure('SELECT len(list(i)) FROM range(4000000) r(i)')).message).toMatch(
    /Out of Memory/,
  );
  const [[calls]] = await engine.rows(
    'SELECT max(calls) FROM (SELECT work(i) AS calls FROM range(4000000) r(i) GROUP BY i % 2)',
  );
  expect(Number(calls)).toBeGreaterThan(4_000_000);
});
