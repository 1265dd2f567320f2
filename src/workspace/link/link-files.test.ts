import { expect, test } from 'vitest';
import { fileGroups, isSharedByDefault, missingFileWarnings } from './link-files.ts';

test('only code and notes go in by default', () => {
  const code = ['main.sql', 'lib/f.PY', 'f.wasm', 'README.md'];
  const rest = ['a.csv', 'a.csv.gz', 'a.csv.options', 'a.json', 'rows.txt', 'dump.zip', '.env', 'id_rsa'];
  expect([...code, ...rest].filter(isSharedByDefault)).toEqual(code);
});

test('a data file takes its options with it', () => {
  expect([...fileGroups(['a.csv.options', 'a.csv', 'b.csv', 'gone.csv.options']).values()]).toEqual([
    ['a.csv', 'a.csv.options'],
    ['b.csv'],
    ['gone.csv.options'],
  ]);
});

test('files that the code names, or matches with a pattern, are missed', () => {
  const included = new Map([
    ['notes.md', 'See other.csv'],
    [
      'main.sql',
      `-- include: lib/names.sql
       -- It's 2 '*' 3
       SELECT count(*) FROM 'my (old) people.csv', './logs/*.jsonl', 'more-orders.csv', 'rows.csv.gz';
       CREATE FUNCTION f() IMPORTS ('@stage/lib/f.py')`,
    ],
  ]);
  const named = ['lib/names.sql', 'my (old) people.csv', 'logs/may.jsonl', 'lib/f.py'];
  const others = ['other.csv', 'may.jsonl', 'orders.csv', 'rows.csv'];
  expect(missingFileWarnings(included, [...named, ...others])).toEqual(
    named.map((path) => `main.sql names ${path}, which is left out.`),
  );
});
