import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyValue } from '../src/checks/inputs/arbitrary-values.ts';
import { parseTypeName } from '../src/sql/duckdb-types.ts';
import { tableRows } from '../src/values/table.ts';
import { sqlOf } from './support/arbitrary-values.ts';
import { arrowUdfModule } from './support/arrow-udf.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();

const NARROW = ['BOOLEAN', 'TINYINT', 'UTINYINT', 'SMALLINT', 'USMALLINT', 'INTEGER', 'UINTEGER'];
const PLAIN_EXPORTS = {
  same_i32: NARROW,
  same_i64: ['BIGINT', 'UBIGINT'],
  same_f32: ['FLOAT'],
  same_f64: ['DOUBLE'],
};
const ARROW_FUNCTIONS = {
  echo: [
    ...Object.values(PLAIN_EXPORTS).flat(),
    ...['DECIMAL(4, 4)', 'DECIMAL(28, 0)', 'DECIMAL(28, 10)', 'VARCHAR', 'BLOB', 'JSON'],
    ...['DATE', 'TIME', 'TIMESTAMP', 'INTERVAL', 'BIGINT[]', 'BIGINT[2]', 'VARCHAR[]', 'INTERVAL[]'],
    'STRUCT(name VARCHAR, place STRUCT(x DOUBLE, y DOUBLE), wait INTERVAL, price DECIMAL(38, 10), tags VARCHAR[])',
  ],
  echo_large: ['VARCHAR', 'BLOB'],
};

/** Arrow counts an interval's time in nanoseconds, so it holds a thousandth of what SQL does. */
function withinArrow(value) {
  if (Array.isArray(value)) return value.map(withinArrow);
  return value?.micros === undefined ? value : { ...value, micros: value.micros / 1000n };
}

/** The crate's JSON parser sorts keys and holds numbers in 64 bits, so these have one key and small numbers. */
const json = fc.option(
  fc
    .oneof(fc.integer(), fc.string({ unit: 'grapheme' }), fc.array(fc.option(fc.boolean())))
    .map((value) => JSON.stringify({ value })),
);

async function expectRoundTrips(path, typesByHandler) {
  for (const [handler, names] of Object.entries(typesByHandler)) {
    for (const name of names) {
      const type = parseTypeName(name);
      await engine.rows(`CREATE OR REPLACE FUNCTION f(v ${name}) RETURNS ${name}
        LANGUAGE wasm HANDLER = '${handler}' AS '${path}'`);
      const batches = fc.array(name === 'JSON' ? json : anyValue(type).map(withinArrow), {
        minLength: 1,
        maxLength: 30,
        size: 'max',
      });
      const property = fc.asyncProperty(batches, async (values) => {
        const rows = values.map((value, id) => `(${id}, ${sqlOf(value, type)})`);
        const table = await engine.table(`SELECT f(v) FROM (VALUES ${rows}) t(id, v) ORDER BY id`);
        expect([...tableRows(table)], name).toEqual(values.map((value) => [value]));
      });
      await fc.assert(property, { seed: 3, numRuns: 5, endOnFailure: true });
      await engine.rows('DROP FUNCTION f');
    }
  }
}

test('every numeric type crosses a plain export unchanged', async () => {
  engine.files.set('numbers.wat', readFileSync(new URL('cases/files/wasm/numbers.wat', import.meta.url)));
  await expectRoundTrips('numbers.wat', PLAIN_EXPORTS);
});

test('every type of the Arrow UDF interface crosses the Rust module unchanged', async () => {
  engine.files.set('rust.wasm', arrowUdfModule);
  await expectRoundTrips('rust.wasm', ARROW_FUNCTIONS);
});
