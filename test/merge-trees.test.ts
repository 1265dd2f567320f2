import { expect, test } from 'vitest';
import { mergeTrees, mostTelling } from '../src/checks/trace/merge-trees.ts';
import { stepSentence } from '../src/checks/trace/step-text.ts';
import { testEngine } from './support/engine.ts';

const engine = testEngine();

const SPELL = `CREATE AGGREGATE FUNCTION spell(letter VARCHAR) RETURNS VARCHAR LANGUAGE javascript AS $$
export const create_state = () => '', finish = (s) => s;
export const accumulate = (s, letter) => s + letter;
export function merge(a, b) { if (b.includes('!')) throw new Error('too loud'); return a + b; }
$$;`;

async function traced(query, request) {
  const outcomes = await engine.run(`${SPELL} ${query}`, {
    trace: true,
    tuning: { rowsPerState: 2 },
    ...request,
  });
  const { trace } = outcomes.at(-1);
  return { trace, trees: mergeTrees(trace), root: ({ steps }) => trace.events[steps.at(-1)] };
}

const layout = ({ events }, { boxes }) =>
  boxes.map(
    ({ steps, row, column }) => `${row},${column} ${steps.map((step) => events[step].action).join(' ')}`,
  );

test('each group has a tree of its own steps, with its merges in one column', async () => {
  const { trace, trees, root } = await traced(
    `SELECT spell(upper(l)) FROM unnest(['a', 'x', 'b', 'c', 'y', 'd', 'e']) t(l) GROUP BY l < 'm'`,
  );
  expect(trees.map((tree) => [root(tree).value, tree.rows, tree.ending, tree.windowed]).sort()).toEqual([
    ["'ABCDE'", 5, 'finished', false],
    ["'XY'", 2, 'finished', false],
  ]);
  expect(trees.flatMap(({ steps }) => steps).sort((a, b) => a - b)).toEqual([...trace.events.keys()]);
  const tree = mostTelling(trees);
  expect(layout(trace, tree)).toEqual([
    '0,0 create accumulate accumulate',
    '1,0 create accumulate accumulate',
    '1,1 merge',
    '2,0 create accumulate',
    '2,1 merge',
    '3,1 finish',
  ]);
  expect(stepSentence(trace, tree, tree.steps[6])).toBe("Step 7: merge steps 3 and 6 gives 'ABCD'");
  expect(mergeTrees(trace, -1)).toEqual([]);
});

test("a window's frames each show the steps that they share", async () => {
  const { trace, trees, root } = await traced(
    `SELECT spell(l) OVER (ORDER BY l) FROM unnest(['a', 'b', 'c']) t(l)`,
  );
  expect(trees.map((tree) => [root(tree).value, tree.rows, tree.windowed])).toEqual([
    ["'a'", 1, true],
    ["'ab'", 2, true],
    ["'abc'", 3, true],
  ]);
  expect(layout(trace, trees[2])).toEqual(['0,0 create accumulate accumulate accumulate copy', '0,1 finish']);
});

test('a failed step is the root of its tree, and a cut trace leaves states unfinished', async () => {
  const failed = await traced(`SELECT spell(l) FROM unnest(['a', 'b', '!']) t(l)`);
  expect(failed.trees.map(({ ending }) => ending)).toEqual(['failed']);
  expect(failed.root(failed.trees[0])).toMatchObject({
    action: 'merge',
    error: expect.stringContaining('too loud'),
  });

  const cut = await traced(`SELECT spell('a') FROM range(1000)`);
  expect(new Set(cut.trees.map(({ ending }) => ending))).toEqual(new Set(['unfinished']));
  expect(cut.trees.flatMap(({ steps }) => steps)).toHaveLength(cut.trace.events.length);
});

test('a merge of merges takes a column further right', async () => {
  await engine.rows(SPELL);
  const functionId = (await engine.supervisor.snapshot()).functions[0].id;
  const leaf = (row) => ({ kind: 'accumulate', state: { kind: 'create' }, rows: [row] });
  const merge = (earlier, later) => ({ kind: 'merge', earlier, later });
  const plan = merge({ kind: 'serialise', state: merge(leaf(0), leaf(1)) }, merge(leaf(2), leaf(3)));
  const experiment = { functionId, rows: [['a'], ['b'], ['c'], ['d']], plans: [plan] };
  const [{ trace }] = await engine.run('', { experiment, trace: true });
  expect(layout(trace, mergeTrees(trace)[0]).filter((box) => !box.includes('create'))).toEqual([
    '1,1 merge serialise',
    '3,1 merge',
    '3,2 merge',
    '4,2 finish',
  ]);
});
