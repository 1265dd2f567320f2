import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf, tokenize } from './lexer.ts';
import { declaredDialect, parseScript, statementText } from './script.ts';

const split = (text) => parseScript({ path: 'a.sql', text }).statements.map(statementText);

test.for([
  ["a ';' ; b", ["a ';'", 'b']],
  ['a "x;""y"; b', ['a "x;""y"', 'b']],
  ["a E'\\';'; b '\\'; c", ["a E'\\';'", "b '\\'", 'c']],
  ['a $x$ ; $$ ; $x$; b', ['a $x$ ; $$ ; $x$', 'b']],
  ['a$b$; c $1; d', ['a$b$', 'c $1', 'd']],
  ['/* ; /* ; */ ; */ a -- ;\r\n;; b', ['a', 'b']],
  ['\uFEFFa;\u00A0b', ['a', 'b']],
  ["a; b ';", ['a', "b ';"]],
])('%j splits at its own semicolons', ([text, statements]) => {
  expect(split(text)).toEqual(statements);
});

test('only a real comment is a directive', () => {
  const text = "-- include: a b.sql \r\nSELECT '-- include: no.sql', $$\n-- test: no\n$$; --test:f(1) = 2";
  const { directives } = parseScript({ path: 'a.sql', text });
  expect(directives.map(({ name, start, end }) => [name, text.slice(start, end)])).toEqual([
    ['include', 'a b.sql'],
    ['test', 'f(1) = 2'],
  ]);
});

test('only the first line declares a dialect', () => {
  expect(declaredDialect('\uFEFF-- dialect: lake\r\nSELECT 1')).toBe('lake');
  expect(declaredDialect('\n-- dialect: lake')).toBeUndefined();
});

test('a string gives its text', () => {
  expect(tokenize("'it''s' e'a\\n\\x41\\'' $t$a$$b$t$").map(textOf)).toEqual(["it's", "a\nA'", 'a$$b']);
});

test('the tokens of any text cover all of it but its spaces', () => {
  const unit = fc.constantFrom(...'\'"$-/*\\;e1. \n(', '🦆', '\uD800', '$$', '/*', '*/');
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const joined = tokenize(text)
      .map((token) => text.slice(token.start, token.end))
      .join('');
    expect(joined.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
