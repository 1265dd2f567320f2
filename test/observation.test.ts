import { describe, expect, test } from 'vitest';
import { MAX_TRACE_EVENTS } from '../src/engine/observation.ts';
import { cellsOf, testEngine } from './support/engine.ts';

const engine = testEngine();

const CODE = {
  javascript: {
    tag: "export async function tag(n, price) { console.log('at', n); if (n === -1n) throw new Error('no'); return n === 1n ? null : n + ':' + String(price); }",
    mean: `class Mean { sum = 0; count = 0; }
export const create_state = () => new Mean();
export const accumulate = (s, x) => ((s.sum += x), s.count++, s), retract = (s, x) => ((s.sum -= x), s.count--, s);
export const merge = (a, b) => ((a.sum += b.sum), (a.count += b.count), a), finish = (s) => s.sum / s.count;`,
    seen: ['0n', "Decimal('1.5')"],
    printed: 'at 0n',
    state: 'Mean { sum: 6, count: 3 }',
  },
  python: {
    tag: `async def tag(n, price):
    print('at', n)
    if n == -1: raise ValueError('no')
    return None if n == 1 else f'{n}:{price}'`,
    mean: `class Mean:
    def __init__(self): self.sum, self.count = 0, 0
def create_state(): return Mean()
def add(s, total, count):
    s.sum += total
    s.count += count
    return s
def accumulate(s, x): return add(s, x, 1)
def retract(s, x): return add(s, -x, -1)
def merge(a, b): return add(a, b.sum, b.count)
def finish(s): return s.sum / s.count`,
    seen: ['0', "Decimal('1.5')"],
    printed: 'at 0',
    state: 'Mean(sum=6, count=3)',
  },
};

async function last(text, request) {
  return (await engine.run(text, { verbatim: true, ...request })).at(-1);
}

describe.for(Object.keys(CODE))('%s', (language) => {
  const code = CODE[language];
  const define = `
    CREATE FUNCTION tag(n BIGINT, price DECIMAL(2, 1)) RETURNS VARCHAR LANGUAGE ${language} STRICT AS $$\n${code.tag}\n$$;
    CREATE FUNCTION mean(x INTEGER) STATE { sum TINYINT, count INTEGER } RETURNS DOUBLE LANGUAGE ${language} AS $$\n${code.mean}\n$$;`;

  test('a trace shows each call as the language saw it', async () => {
    const { trace, failure } = await last(`${define} SELECT tag(n, 1.5) FROM unnest([0, NULL, -1, 5]) t(n)`, {
      trace: true,
    });
    expect(trace.events).toMatchObject([
      { name: 'tag', action: 'call', arguments: code.seen, value: "'0:1.5'", printed: [code.printed] },
      { error: failure.message },
    ]);
  });

  test("a trace links an aggregate's states into a tree", async () => {
    const { trace, rows } = await last(`${define} SELECT mean(x) FROM range(1, 4) t(x)`, {
      trace: true,
      tuning: { rowsPerState: 2 },
    });
    expect(trace.events.map(({ action, inputs }) => `${action} ${inputs}`.trim())).toEqual([
      'create',
      'accumulate 0',
      'accumulate 1',
      'create',
      'accumulate 3',
      'merge 2,4',
      'finish 5',
    ]);
    expect(trace.events.slice(-2).map(({ value }) => value)).toEqual([code.state, '2']);
    expect(cellsOf(rows)).toEqual([['2']]);
  });

  test('no setting changes a result, and a trace is bounded', async () => {
    await engine.rows(define);
    const query = `SELECT md5(string_agg(tag(nullif(i, 9), 1.5), '')), mean(i), max(running)
      FROM (SELECT i, mean(i) OVER (ORDER BY i) AS running FROM range(2500) r(i))`;
    const expected = await engine.rows(query);
    for (const tuning of [
      { batchSize: 7, concurrency: 1 },
      { batchSize: 1000, concurrency: 500 },
    ]) {
      expect(cellsOf((await last(query, { tuning })).rows)).toEqual(expected);
    }
    const { rows, trace } = await last(query, { trace: true });
    expect(cellsOf(rows)).toEqual(expected);
    expect([trace.events.length, trace.truncated]).toEqual([MAX_TRACE_EVENTS, true]);
    expect(await last(query)).toMatchObject({ trace: undefined, profile: undefined });
  });

  test('a profile counts rows, batches, NULLs and errors', async () => {
    const script = `${define} SELECT count(tag(nullif(i, 9), 1.5)), mean(i) FROM range(3000) r(i); SELECT tag(-1, 1)`;
    const outcomes = await engine.run(script, { profile: true, tuning: { batchSize: 1000 } });
    const of = (index, name) => outcomes[index].profile.find((profile) => profile.name === name);
    expect(of(0, 'tag').coldStartMs).toBeGreaterThan(0);
    expect(of(2, 'tag')).toMatchObject({
      rows: 2999,
      batches: 4,
      nullInputs: 1,
      nullResults: 1,
      errors: 0,
      coldStartMs: 0,
    });
    expect(of(2, 'mean')).toMatchObject({ rows: 3000, nullInputs: 0 });
    expect(Math.min(of(2, 'tag').codeMs, of(2, 'tag').conversionMs)).toBeGreaterThan(0);
    expect(of(3, 'tag')).toMatchObject({ rows: 1, errors: 1 });
  });

  test('an experiment follows its plans', async () => {
    await engine.rows(define);
    const functionId = (await engine.supervisor.snapshot()).functions.at(-1).id;
    const over = (...rows) => ({ kind: 'accumulate', state: { kind: 'create' }, rows });
    const plans = [
      { kind: 'merge', earlier: { kind: 'serialise', state: over(0) }, later: over(1) },
      { kind: 'retract', state: over(0, 1), rows: [0] },
      { kind: 'serialise', state: over(1, 2) },
    ];
    const outcomes = await engine.run('', { experiment: { functionId, rows: [[1], [4], [127]], plans } });
    expect(outcomes.map(({ rows, failure }) => failure?.message ?? rows.value(0, 0))).toEqual([
      2.5,
      4,
      expect.stringMatching(/field sum cannot be serialised: 131 does not fit TINYINT/),
    ]);
  });
});

test("a trace shows a statement's own calls of SQL functions", async () => {
  const { trace, rows } = await last(
    `CREATE FUNCTION pad(s VARCHAR, n INTEGER) RETURNS VARCHAR AS $$ lpad(s, n, '.') $$;
     CREATE FUNCTION below(n INTEGER) RETURNS BIGINT AS $$ SELECT count(*) FROM range(9) r(i) WHERE i < n $$;
     SELECT pad(upper(s), below(n)) FROM (VALUES ('a', 3)) t(s, n)`,
    { trace: true },
  );
  expect(cellsOf(rows)).toEqual([['..A']]);
  expect(trace.events).toMatchObject([
    { name: 'below', arguments: ['3'], value: '3' },
    { name: 'pad', arguments: ["'A'", '3'], value: "'..A'" },
  ]);
});
