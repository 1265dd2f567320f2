import type { Dialect } from '../../compiler/dialect.ts';
import { extensionOf } from '../../host/files.ts';
import type { Directive } from '../../sql/script.ts';
import type { SourceFile } from '../../sql/source.ts';

export function isSlt(path: string): boolean {
  return extensionOf(path) === 'slt';
}

export function testComments(dialect: Dialect, file: SourceFile): Directive[] {
  return dialect.parseScript(file).directives.filter(({ name }) => name === 'test');
}
