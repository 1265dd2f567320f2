// The formatter gives every clause and list item a line. This puts back on one line whatever is short.
import { isText, type Token } from '../sql/lexer.ts';
import { nestingChange } from '../sql/token-cursor.ts';

const SHORT_STATEMENT = 80;
const SHORT_BRACKETS = 64;

/** `gaps` holds the space before each token. Gives them with fewer line breaks. */
export function tighten(tokens: readonly Token[], gaps: readonly string[]): string[] {
  const tight = [...gaps];
  /** Puts the tokens from `first` to `last` on one line, if they can and if they fit. */
  const join = (first: number, last: number, width: number): void => {
    const joined: string[] = [];
    let length = tokens[first]!.text.length;
    for (let index = first + 1; index <= last; index++) {
      const [before, token] = [tokens[index - 1]!, tokens[index]!];
      const hugs = nestingChange(before) > 0 || nestingChange(token) < 0;
      const gap = tight[index]!.includes('\n') ? (hugs ? '' : ' ') : tight[index]!;
      length += gap.length + token.text.length;
      const needsBreak =
        before.kind === 'comment' || token.text.includes('\n') || (isText(before) && isText(token));
      if (needsBreak || token.kind === 'comment' || length > width) return;
      joined.push(gap);
    }
    tight.splice(first + 1, joined.length, ...joined);
  };

  join(0, tokens.length - 1, SHORT_STATEMENT);
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (nestingChange(token) > 0) open.push(index);
    else if (nestingChange(token) < 0 && open.length > 0) join(open.pop()!, index, SHORT_BRACKETS);
  }

  // A clause whose body is one line takes it in.
  const starts = tight.flatMap((gap, index) => (index === 0 || gap.includes('\n') ? [index] : []));
  const indents = starts.map((index) => tight[index]!.length - tight[index]!.lastIndexOf('\n') - 1);
  for (const [line, start] of starts.slice(0, -1).entries()) {
    const hasOneLine = indents[line + 1]! > indents[line]! && (indents[line + 2] ?? 0) <= indents[line]!;
    if (hasOneLine && tokens[starts[line + 1]! - 1]!.kind === 'word')
      join(start, (starts[line + 2] ?? tokens.length) - 1, SHORT_STATEMENT);
  }
  return tight;
}
