// Formatting changes only the space between a statement's tokens, and checks that this changed no token.
import type { EditorSupport } from '../compiler/editor-support.ts';
import { isName, isText, type Token } from '../sql/lexer.ts';
import type { Statement } from '../sql/script.ts';
import type { SourceFile } from '../sql/source.ts';
import type { TextEdit } from './statements.ts';
import { tighten } from './tighten.ts';

export interface Formatted {
  readonly edits: readonly TextEdit[];
  /** How many statements were left as they are, since they could not be formatted safely. */
  readonly refused: number;
}

/** The formatter's time grows faster than its input. */
const MAX_TOKENS = 5000;
const OPERATOR = /^[-+*/<>=~!@#%^&|`?:]+$/;

export async function format(support: EditorSupport, file: SourceFile): Promise<Formatted> {
  const edits: TextEdit[] = [];
  let refused = 0;
  for (const statement of support.parseScript(file).statements) {
    const text = await formatStatement(support, statement);
    if (text === undefined) {
      refused++;
      continue;
    }
    const lead = file.text.slice(file.text.lastIndexOf('\n', statement.start) + 1, statement.start);
    const start = statement.start - /[ \t]*$/.exec(lead)![0].length;
    const laidOut = lead.trimEnd().endsWith(';') ? `\n${text}` : text;
    const span = { start, end: statement.end };
    if (laidOut !== file.text.slice(span.start, span.end)) edits.push({ span, text: laidOut });
  }
  return { edits, refused };
}

async function formatStatement(support: EditorSupport, statement: Statement): Promise<string | undefined> {
  const source = statement.file.text;
  const tokens = support.tokenize(source, statement);
  if (tokens.length > MAX_TOKENS || tokens.some(({ kind }) => kind === 'unterminated')) return undefined;
  const layout = await support.layOut(statement).catch(() => '');
  const placed = support.tokenize(layout);
  if (placed.length !== tokens.length) return undefined;

  const gaps = tokens.map((token, index) => {
    const before = tokens[index - 1];
    if (!before) return '';
    const written = source.slice(before.end, token.start);
    const offered = layout.slice(placed[index - 1]!.end, placed[index]!.start);
    return keepsGap(support, before, token, written, offered) ? written : offered;
  });
  const spaces = tighten(tokens, gaps);
  const text = tokens.map((token, index) => spaces[index] + token.text).join('');
  const after = support.tokenize(text);
  const same =
    after.length === tokens.length && after.every((token, index) => token.text === tokens[index]!.text);
  return same ? text : undefined;
}

/** Whether the space between two tokens, or the lack of it, means something that the tokens do not show. */
function keepsGap(
  support: EditorSupport,
  before: Token,
  token: Token,
  written: string,
  offered: string,
): boolean {
  // Two texts are joined only across a line break.
  if (isText(before) && isText(token)) return true;
  if ((written === '') === (offered === '')) return false;
  // The lexer splits operators such as `//`. Only a sign is sure to stand alone, as in `a=-1`.
  if (OPERATOR.test(before.key) && OPERATOR.test(token.key))
    return written !== '' || !/^[-+]$/.test(token.key) || !/^[*/<>=]+$/.test(before.key);
  const isPrefixed = before.kind === 'word' && before.text.length === 1 && isText(token);
  // The formatter takes a function that it does not know for a keyword.
  const isCall = isName(before) && token.key === '(' && !support.keywords.includes(before.key.toUpperCase());
  return isPrefixed || (isCall && written === '') || (before.kind === 'number' && token.kind === 'word');
}
