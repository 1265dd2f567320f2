import { describe, expect, test } from 'vitest';
import { testEngine } from './support/engine.ts';
import { wheel, zipOf } from './support/package-index.ts';

const engine = testEngine();
const put = (path, content) =>
  engine.files.set(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
const define = (name, body, clauses = '') =>
  `CREATE OR REPLACE FUNCTION ${name}() RETURNS VARCHAR LANGUAGE python ${clauses} AS $$\n${body}\n$$;\n`;
const places = ({ traceback }) =>
  traceback.map(({ name, location: { file, line, column } }) => `${name} ${file}:${line}:${column}`);
const printed = () => engine.log.map(({ level, text }) => `${level} ${text}`);

describe('errors', () => {
  test('a traceback has the failing row, and only the frames of user code, at their places', async () => {
    put('lib/maths.py', 'import fractions\n\ndef invert(n):\n    return fractions.Fraction(1, n)\n');
    const failure = await engine.failure(`SELECT 1;
CREATE FUNCTION f(n BIGINT) RETURNS VARCHAR LANGUAGE python IMPORTS = ('lib/maths.py') AS $$
    import maths
    def f(n):
        print(n) if n in (2499, 2500, 2501) else None
        return "🦆é" + str(maths.invert(n - 2500))
$$;
SELECT max(f(i)) FROM range(5000) t(i)`);
    expect(failure.message).toBe('f(2500) failed: ZeroDivisionError: Fraction(1, 0)');
    expect(places(failure)).toEqual(['f main.sql:6:28', 'invert lib/maths.py:4:12']);
    expect(printed()).toEqual(['info 2499', 'info 2500']);
  });

  test('a syntax error has its place, in a body or in a file', async () => {
    const inBody = await engine.failure(define('f', '  def f():\r\n    return "é" + * 2'));
    expect([inBody.message, ...places(inBody)]).toEqual([
      'Loading f failed: SyntaxError: invalid syntax',
      '<module> main.sql:3:18',
    ]);
    const oneLine = 'CREATE FUNCTION f() RETURNS INT LANGUAGE python AS $$ f = (1 $$';
    expect((await engine.failure(oneLine)).location).toMatchObject({
      line: 1,
      column: oneLine.indexOf('(1') + 1,
    });
    put('broken.py', 'x = 1\n  y = 2\n');
    const inFile = await engine.failure(define('f', 'import broken', "IMPORTS = ('broken.py')"));
    expect(inFile.message).toContain('IndentationError');
    expect(inFile.location).toMatchObject({ file: 'broken.py', line: 2 });
  });

  test('a crash fails one statement, and the next finds its functions', async () => {
    await engine.table(define('alive', 'alive = lambda: "yes"'));
    const crashes = {
      'import sys\nsys.setrecursionlimit(10**7)\nclass A:\n  def __str__(self): return str(self)\nf = A().__str__':
        /recurs/i,
      'import os\nf = os.abort': /Python crashed/,
      'f = lambda: [0] * 2**30': /MemoryError: Python ran out of memory/,
    };
    for (const [body, message] of Object.entries(crashes)) {
      expect((await engine.failure(`${define('f', body)} SELECT f()`)).message).toMatch(message);
      expect(await engine.rows('SELECT alive()')).toEqual([['yes']]);
    }
  });
});

test('printed lines reach the log, unfinished ones too, up to the cap', async () => {
  const body = `import sys
print("loading", end="")
def f():
    print("a", 1, end="")
    print(" é\\nb")
    sys.stdout.buffer.write(b"bytes\\n")
    sys.stderr.write("careful")`;
  await engine.table(`${define('f', body)} SELECT f()`);
  expect(printed()).toEqual(['info loading', 'info a 1 é', 'info b', 'info bytes', 'warning careful']);

  engine.log.length = 0;
  await engine.table(`${define('g', 'def g():\n  for n in range(100_000): print(n)')} SELECT g()`);
  expect(engine.log).toHaveLength(1001);
  await engine.table('SELECT f()');
  expect(printed().at(-2)).toBe('info bytes');
});

describe('IMPORTS', () => {
  test('gives modules, packages, data files, zips and wheels', async () => {
    const files = {
      'lib/rates.py': 'TAX = "module"',
      'src/shop/__init__.py': 'from .types import NAME',
      'src/shop/types.py': 'NAME = "package"',
      'data/word.txt': 'data',
      'bundle.zip': zipOf({ 'zipped/__init__.py': 'NAME = "zip"\ndef fail():\n  raise KeyError' }),
      'tint-1.0-py3-none-any.whl': wheel('tint', '1.0').bytes,
    };
    for (const [path, content] of Object.entries(files)) put(path, content);
    const imports = `IMPORTS = (${Object.keys(files).map((path) => `'@stage/${path}'`)})`;
    const body = `import rates, lib.rates, shop, zipped, tint
f = lambda: " ".join([rates.TAX, lib.rates.TAX, shop.NAME, open("data/word.txt").read(), zipped.NAME, tint.VERSION])`;
    expect(await engine.rows(`${define('f', body, imports)} SELECT f()`)).toEqual([
      ['module module package data zip 1.0'],
    ]);
    const failure = await engine.failure(define('g', 'import zipped\nzipped.fail()', imports));
    expect(failure.location).toMatchObject({ file: 'bundle.zip/zipped/__init__.py', line: 3 });
  });

  test('each function has its own copy of its files, as they were when it was created', async () => {
    const reader = (name, path) =>
      define(
        name,
        `def ${name}():\n  import util, tools.deep\n  util.calls += 1\n  return f"{util.NAME}{tools.deep.NAME}{util.calls}"`,
        `IMPORTS = ('${path}/util.py', '${path}/tools/deep.py')`,
      );
    for (const name of ['a', 'b']) {
      put(`${name}/util.py`, `NAME = "${name}"\ncalls = 0`);
      put(`${name}/tools/deep.py`, `NAME = "${name}"`);
    }
    await engine.table(
      reader('a', 'a') + reader('b', 'b') + define('c', 'c = lambda: __import__("util").NAME'),
    );
    expect(await engine.rows('SELECT a(), b()')).toEqual([['aa1', 'bb1']]);
    put('a/util.py', 'NAME = "edited "\ncalls = 0');
    expect(await engine.rows('SELECT a(), b()')).toEqual([['aa2', 'bb2']]);
    expect(await engine.rows(`${reader('a', 'a')} SELECT a(), b()`)).toEqual([['edited a1', 'bb3']]);
    expect((await engine.failure('SELECT c()')).message).toMatch(/No module named 'util'.*IMPORTS/);
  });

  test('two versions of a wheel take turns, and are never mixed up', async () => {
    const user = (name, { filename, bytes }) => {
      put(filename, bytes);
      return define(name, `import hue\n${name} = lambda: hue.VERSION`, `IMPORTS = ('${filename}')`);
    };
    put('hue.py', 'VERSION = "file"');
    await engine.table(user('one', wheel('hue', '1.0')) + user('two', wheel('hue', '2.0')));
    await engine.table(define('own', 'own = lambda: __import__("hue").VERSION', "IMPORTS = ('hue.py')"));
    expect(await engine.rows('SELECT two(), own()')).toEqual([['2.0', 'file']]);
    expect((await engine.failure('SELECT two(), one()')).message).toContain('only one version of hue');
    expect(await engine.rows('SELECT one()')).toEqual([['1.0']]);
  });

  test.for([
    ['random.py', 'Python has its own random. Rename it'],
    ['bad.zip', 'bad.zip is not a zip file'],
    ['fast-1.0-cp314-cp314-win_amd64.whl', 'is not a wheel for this Python'],
  ])('refuses %s', async ([path, message]) => {
    put(path, '');
    expect((await engine.failure(define('f', 'f = str', `IMPORTS = ('${path}')`))).message).toContain(
      message,
    );
  });
});

test('a Python file runs as __main__, with its siblings, afresh each time', async () => {
  put('tools/greeting.py', '\ufeffWORD = "hello"');
  put('other/greeting.py', 'WORD = "wrong"');
  const script = 'import sys, greeting\nif __name__ == "__main__":\n  print(greeting.WORD)\n  sys.exit(0)';
  const run = async (text) => (await engine.run(text, { path: 'tools/main.py' }))[0].failure;
  expect(await run(script)).toBeUndefined();
  put('tools/greeting.py', 'WORD = "edited"');
  expect(await run(script)).toBeUndefined();
  expect(printed()).toEqual(['info hello', 'info edited']);
  expect(places(await run('x = 1\nraise SystemExit(3)'))).toEqual(['<module> tools/main.py:2:1']);
});
