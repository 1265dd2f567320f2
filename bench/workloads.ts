export const ROWS = 2_000_000;

export const SETUP = `CREATE TABLE t AS SELECT i::DOUBLE AS x, i AS n, 'row number ' || i AS s FROM range(${ROWS}) r(i)`;

export interface Workload {
  readonly name: string;
  /** Defines `f` in UDFiddle. */
  readonly definition: string;
  /** Gives one value. */
  readonly query: string;
  /** The same value from built-ins alone. It is timed too, and every answer is checked against it. */
  readonly builtIn: string;
  /** The same function for DuckDB-WASM's own `createScalarFunction`, and the most of its time that ours should take. */
  readonly stock?: {
    readonly language: 'javascript' | 'python';
    readonly code: string;
    readonly returns: 'double' | 'text';
    readonly goal: number;
  };
}

const NUMBERS = { query: 'SELECT sum(f(x)) FROM t', builtIn: 'SELECT sum(x * 2 + 1) FROM t' };
const TEXT = { query: 'SELECT bit_xor(hash(f(s))) FROM t', builtIn: 'SELECT bit_xor(hash(upper(s))) FROM t' };
const TOTAL = { query: 'SELECT f(x) FROM t', builtIn: 'SELECT sum(x) FROM t' };

const define = (signature: string, language: string, body: string): string =>
  `CREATE OR REPLACE FUNCTION f${signature} LANGUAGE ${language} AS $$\n${body}\n$$`;

const JAVASCRIPT_TOTAL = `export const create_state = () => ({ sum: 0 }), finish = (state) => state.sum;
export const accumulate = (state, x) => ((state.sum += x), state), merge = (a, b) => ({ sum: a.sum + b.sum });`;

export const FILES: ReadonlyMap<string, string> = new Map([
  [
    'f.wat',
    '(module (func (export "f") (param f64) (result f64) (f64.add (f64.mul (local.get 0) (f64.const 2)) (f64.const 1))))',
  ],
]);

export const WORKLOADS: readonly Workload[] = [
  {
    name: 'JavaScript, numbers',
    definition: define('(x DOUBLE) RETURNS DOUBLE', 'javascript', 'export const f = (x) => x * 2 + 1;'),
    ...NUMBERS,
    stock: { language: 'javascript', code: 'return value * 2 + 1;', returns: 'double', goal: 0.6 },
  },
  {
    name: 'JavaScript, text',
    definition: define(
      '(s VARCHAR) RETURNS VARCHAR',
      'javascript',
      'export const f = (s) => s.toUpperCase();',
    ),
    ...TEXT,
    stock: { language: 'javascript', code: 'return value.toUpperCase();', returns: 'text', goal: 0.1 },
  },
  {
    name: 'Python, numbers',
    definition: define('(x DOUBLE) RETURNS DOUBLE', 'python', 'def f(x): return x * 2 + 1'),
    ...NUMBERS,
    stock: { language: 'python', code: 'lambda x: x * 2 + 1', returns: 'double', goal: 0.7 },
  },
  {
    name: 'Python, text',
    definition: define('(s VARCHAR) RETURNS VARCHAR', 'python', 'def f(s): return s.upper()'),
    ...TEXT,
    stock: { language: 'python', code: 'lambda s: s.upper()', returns: 'text', goal: 0.7 },
  },
  { name: 'SQL, numbers', definition: define('(x DOUBLE) RETURNS DOUBLE', 'sql', 'x * 2 + 1'), ...NUMBERS },
  {
    name: 'WebAssembly, numbers',
    definition: define('(x DOUBLE) RETURNS DOUBLE', 'wasm', 'f.wat'),
    ...NUMBERS,
  },
  {
    name: 'JavaScript, BIGINT',
    definition: define('(n BIGINT) RETURNS BIGINT', 'javascript', 'export const f = (n) => n * 2n + 1n;'),
    query: 'SELECT sum(f(n)) FROM t',
    builtIn: 'SELECT sum(n * 2 + 1) FROM t',
  },
  {
    name: 'JavaScript, aggregate',
    definition: define('(x DOUBLE) STATE { sum DOUBLE } RETURNS DOUBLE', 'javascript', JAVASCRIPT_TOTAL),
    ...TOTAL,
  },
  {
    name: 'JavaScript, running total',
    definition: define('(x DOUBLE) STATE { sum DOUBLE } RETURNS DOUBLE', 'javascript', JAVASCRIPT_TOTAL),
    query: 'SELECT bit_xor(hash(total)) FROM (SELECT f(x) OVER (ORDER BY n) AS total FROM t)',
    builtIn: 'SELECT bit_xor(hash(total)) FROM (SELECT sum(x) OVER (ORDER BY n) AS total FROM t)',
  },
  {
    name: 'JavaScript, table function',
    definition: define(
      '(n INTEGER) RETURNS TABLE(x DOUBLE)',
      'javascript',
      'export function* f(n) { for (let i = 0; i < 100; i++) yield n * 100 + i; }',
    ),
    query: `SELECT sum(x) FROM range(${ROWS / 100}) r(i), f(i)`,
    builtIn: TOTAL.builtIn,
  },
];

/** Each prints once it has started, and then never ends. */
export const ENDLESS: Readonly<Record<string, string>> = {
  JavaScript: define(
    '(x DOUBLE) RETURNS DOUBLE',
    'javascript',
    "export function f() { console.log('go'); for (;;); }",
  ),
  Python: define('(x DOUBLE) RETURNS DOUBLE', 'python', "def f(x):\n  print('go')\n  while True: pass"),
};
