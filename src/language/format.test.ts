import { expect, test } from 'vitest';
import { editorSupport } from '../dialects/duckdb/editor/support.ts';
import { format } from './format.ts';

async function formatted(text, support = editorSupport) {
  const { edits, refused } = await format(support, { path: 'main.sql', text });
  const result = edits.reduceRight(
    (now, { span, text }) => now.slice(0, span.start) + text + now.slice(span.end),
    text,
  );
  return refused > 0 ? { result, refused } : result;
}

test('lays out statements, and leaves bodies and comments with a meaning', async () => {
  const script = `-- dialect: duckdb
-- include:  lib.sql
create  function f( x int,y decimal(9,2) ) returns int language python as $py$
  def f(x,y):
      return x+y  # ;
$py$;
-- test: f(1,2)=3
  select   f(1,2)+1;select name,f(age,2) as older, -- why
count(*) over (partition by a order by b) from 'people.csv' where age>=18 and name<>'a  b' group by all;
`;
  const expected = `-- dialect: duckdb
-- include:  lib.sql
create function f(x int, y decimal(9, 2))
returns int
language python
as $py$
  def f(x,y):
      return x+y  # ;
$py$;
-- test: f(1,2)=3
select f(1, 2) + 1;
select
  name,
  f(age, 2) as older, -- why
  count(*) over (partition by a order by b)
from 'people.csv'
where
  age >= 18
  and name <> 'a  b'
group by all;
`;
  expect(await formatted(script)).toBe(expected);
  expect(await formatted(expected)).toBe(expected);
});

test.for([
  ['SELECT 7//2,2**3,a=-1,1- -1', 'SELECT 7 // 2, 2 ** 3, a = -1, 1 - -1'],
  ["SELECT 'a'\n'b',x'ff',N'c',e'\\''", "SELECT 'a'\n'b',\n  x'ff',\n  N'c',\n  e'\\''"],
  ['SELECT {key:1}.key,l[1:2],1 AS Year', 'SELECT {key: 1}.key, l[1:2], 1 AS Year'],
])('keeps the meaning of %s', async ([text, expected]) => {
  expect(await formatted(text)).toBe(expected);
});

test('leaves alone what it cannot parse, or would change', async () => {
  expect(await formatted('SELECT  (1;\nSELECT  2')).toEqual({ result: 'SELECT  (1;\nSELECT 2', refused: 1 });
  expect(await formatted("SELECT  'a")).toEqual({ result: "SELECT  'a", refused: 1 });
  const careless = { ...editorSupport, layOut: async () => 'SELECT 1 /**/ + 2' };
  const commented = 'SELECT 1 -- one\n+ 2';
  expect(await formatted(commented, careless)).toEqual({ result: commented, refused: 1 });
});
