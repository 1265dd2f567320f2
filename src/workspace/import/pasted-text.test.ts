import { expect, test } from 'vitest';
import { extensionForText } from './pasted-text.ts';

test.each([
  ['name\tnote\r\nMei\t"two\nlines"\r\n', 'tsv'],
  ['a,b\n1,"x,y"', 'csv'],
  ['a;b\n1,5;2', 'csv'],
  [' [{"a": 1},\n{"a": 2}]', 'json'],
  ['{"a": 1}\n{"a": 2}', 'jsonl'],
  ['SELECT 1;\nSELECT 2;', undefined],
  ['Hello, world', undefined],
])('%j is %s', (text, extension) => expect(extensionForText(text)).toBe(extension));
