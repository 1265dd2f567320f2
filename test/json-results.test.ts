import { expect, test } from 'vitest';
import { cellsOf, testEngine } from './support/engine.ts';

const engine = testEngine();

test('a result column that is JSON says so, and its cell is compact', async () => {
  const table = await engine.table(`
    CREATE TABLE t AS SELECT '{ "a": [1.50, "x \\" y"] }'::JSON AS j, '[1, 2]' AS s;
    CREATE FUNCTION wrap(v JSON) RETURNS JSON LANGUAGE javascript AS $$ export const wrap = (v) => [v] $$;
    SELECT *, wrap(s), j->>'$.a[1]', j::VARCHAR FROM t`);
  expect(table.columns.map(({ typeName }) => typeName)).toEqual([
    'JSON',
    'VARCHAR',
    'JSON',
    'VARCHAR',
    'VARCHAR',
  ]);
  expect(cellsOf(table)).toEqual([
    ['{"a":[1.50,"x \\" y"]}', '[1, 2]', '[[1,2]]', 'x " y', '{ "a": [1.50, "x \\" y"] }'],
  ]);
});
