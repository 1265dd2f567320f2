import type { Dialect } from '../../compiler/dialect.ts';
import { extensionOf } from '../../host/files.ts';
import type { Directive } from '../../sql/script.ts';
import type { SourceFile } from '../../sql/source.ts';

export function isSlt(path: string): boolean {
  return extensionOf(path) === 'slt';
}

export function testComments(dialect: Dialect, file: SourceFile): Directive[] {
  const script = dialect.parseScript(file);
  // A quote that is never closed swallows the comments after it, and those tests must fail, not vanish.
  const isUnclosed = script.statements.at(-1)?.tokens.at(-1)?.kind === 'unterminated';
  const directives = isUnclosed
    ? [...file.text.matchAll(/--.*/g)].flatMap(
        ({ 0: line, index: start }) =>
          dialect.parseScript(file, { start, end: start + line.length }).directives,
      )
    : script.directives;
  return directives.filter(({ name }) => name === 'test');
}
