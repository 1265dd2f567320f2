import type { Dialect } from './dialect.ts';

/** A dialect's words, in upper case. */
export interface Vocabulary {
  readonly keywords: readonly string[];
  readonly types: readonly string[];
}

/** What the editor needs of a dialect, none of which takes a database. */
export interface EditorSupport extends Vocabulary, Pick<Dialect, 'parseScript'> {}
