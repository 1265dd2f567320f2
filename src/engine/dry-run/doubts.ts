import { isName, nameOf, type Token } from '../../sql/lexer.ts';
import type { Statement } from '../../sql/script.ts';
import { nestingChange } from '../../sql/token-cursor.ts';

/** The name of an object follows these. */
const NAMING_WORDS = new Set(
  'database exists function index macro prepare schema sequence table to type view'.split(' '),
);
const NOT_NAMES = new Set([...NAMING_WORDS, 'as', 'from', 'if', 'replace', 'select']);
/** Statements that start with these define nothing. */
const READING_WORDS = ['delete', 'from', 'insert', 'select', 'update', 'with'];
/** These change what any later name may mean. */
const SETTING_WORDS = ['attach', 'begin', 'commit', 'pragma', 'reset', 'rollback', 'set', 'use'];

/** The names that a run may find to be other than the dry run has them. Faults that involve one go unreported. */
export class Doubts {
  readonly #names = new Set<string>();
  #everything = false;

  /** It grows whenever a doubt is added. */
  get count(): number {
    return this.#names.size + Number(this.#everything);
  }

  add(name: string): void {
    this.#names.add(name.toLowerCase());
  }

  addEverything(): void {
    this.#everything = true;
  }

  /** Adds whatever a statement may have been meant to define. It may be mistyped, or two with no semicolon between. */
  addEffectsOf({ tokens }: Statement): void {
    if (SETTING_WORDS.includes(tokens[0]!.key)) this.addEverything();
    let defines = !READING_WORDS.includes(tokens[0]!.key);
    let naming = false;
    let depth = 0;
    for (const [index, token] of tokens.entries()) {
      depth += nestingChange(token);
      if (token.key === 'create' || token.key === 'alter') [defines, depth] = [true, 0];
      // The third word is the name even if the kind of object is misspelt.
      naming ||= tokens[index - 2]?.key === 'create';
      if (defines && naming && depth === 0 && isName(token) && !NOT_NAMES.has(token.key))
        this.add(nameOf(token));
      naming =
        NAMING_WORDS.has(token.key) || (naming && (token.key === '.' || tokens[index + 1]?.key === '.'));
    }
  }

  touch({ tokens }: Statement): boolean {
    if (this.#everything) return true;
    return (
      this.#names.size > 0 && tokens.flatMap(namesIn).some((name) => this.#names.has(name.toLowerCase()))
    );
  }
}

/** Text counts too, since it may be a function's body, a path, or the name of a sequence. */
function namesIn(token: Token): string[] {
  if (isName(token)) return [nameOf(token)];
  return [...token.text.matchAll(/"([^"]*)"/g), ...token.text.matchAll(/([\p{L}\p{N}_]+)/gu)].map(
    (match) => match[1]!,
  );
}
