import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyValue } from '../src/checks/inputs/arbitrary-values.ts';
import { typeName } from '../src/sql/duckdb-types.ts';
import { tableRows } from '../src/values/table.ts';
import { nestedType, SCALAR_TYPES, sqlOf } from './support/arbitrary-values.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();

/** For each language, code that gives back its argument as a scalar, a table and an aggregate. */
const ECHOES = {
  sql: { scalar: 'v', table: 'SELECT 0, v' },
  javascript: {
    scalar: 'export const echo = (v) => v;',
    table: 'export function* echo(v) { yield [0, v]; }',
    aggregate: `export const create_state = () => [], accumulate = (state, v) => [v];
      export const merge = (a, b) => b, finish = (state) => state[0];`,
  },
  python: {
    scalar: 'def echo(v): return v',
    table: 'def echo(v): yield 0, v',
    aggregate: [
      'def create_state(): return []',
      'def accumulate(state, v): return [v]',
      'def merge(a, b): return b',
      'def finish(state): return state[0]',
    ].join('\n'),
  },
};

/** A type as a user writes it, with JSON kept and every field name quoted. */
function declared(type) {
  if (type.kind === 'list') return `${declared(type.element)}[${type.length ?? ''}]`;
  if (type.kind === 'map') return `MAP(${declared(type.key)}, ${declared(type.value)})`;
  if (type.kind !== 'struct') return typeName(type);
  return `STRUCT(${type.fields.map(({ name, type }) => `"${name.replaceAll('"', '""')}" ${declared(type)}`)})`;
}

async function expectRoundTrip(language, type, values) {
  const { scalar, table, aggregate } = ECHOES[language];
  const define = (name, returns, body, kind = '') =>
    `CREATE ${kind} FUNCTION ${name}(v ${declared(type)}) RETURNS ${returns} LANGUAGE ${language} HANDLER = 'echo' AS $$\n${body}\n$$;`;
  const aggregates = ['agg(v)', 'agg(v ORDER BY id)'].map(
    (call) => `(SELECT ${call} FROM t inner_t WHERE inner_t.id = t.id)`,
  );
  const outcomes = await engine.run(`
    CREATE TABLE t AS FROM (VALUES ${values.map((value, id) => `(${id}, ${sqlOf(value, type)})`)}) v(id, v);
    ${define('echo', declared(type), scalar)}
    ${define('echoes', `TABLE(n INTEGER, e ${declared(type)})`, table)}
    ${aggregate ? define('agg', declared(type), aggregate, 'AGGREGATE') : ''}
    SELECT v, echo(v) ${aggregate ? `, agg(v) OVER (PARTITION BY id), ${aggregates}` : ''} FROM t ORDER BY id;
    ${values
      .slice(0, 4)
      .map((value) => `SELECT e FROM echoes(${sqlOf(value, type)});`)
      .join('\n')}`);
  expect(outcomes.find(({ failure }) => failure)?.failure).toBeUndefined();
  const [direct, ...generated] = outcomes.flatMap(({ rows }) => (rows ? [[...tableRows(rows)]] : []));
  expect(direct).toEqual(values.map((value) => direct[0].map(() => value)));
  expect(generated).toEqual(values.slice(0, 4).map((value) => [[value]]));
}

describe.for(Object.keys(ECHOES))('%s gives back what it is given', (language) => {
  test('for each scalar type', async () => {
    for (const type of SCALAR_TYPES)
      await expectRoundTrip(language, type, fc.sample(anyValue(type), { seed: 1, numRuns: 40 }));
  });

  test('for nested types', async () => {
    const cases = nestedType.chain((type) =>
      fc.tuple(fc.constant(type), fc.array(anyValue(type), { minLength: 4, maxLength: 8 })),
    );
    const property = fc.asyncProperty(cases, ([type, values]) => expectRoundTrip(language, type, values));
    await fc.assert(property, { seed: 2, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true });
  });
});
