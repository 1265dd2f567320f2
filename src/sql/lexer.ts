import type { Span } from './source.ts';

export type TokenKind =
  | 'word'
  | 'quoted-name'
  | 'string'
  | 'dollar-string'
  | 'number'
  | 'parameter'
  | 'symbol'
  | 'comment'
  /** A string, name or comment that is never closed. It runs to the end of the text. */
  | 'unterminated';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** The source text. */
  readonly text: string;
  /** A word in lower case, or a symbol: what the grammar matches on. Empty for other kinds. */
  readonly key: string;
}

const SPACE = /\s+/y;
const LINE_COMMENT = /--[^\r\n]*/y;
const COMMENT_MARK = /\/\*|\*\//g;
const DOLLAR_TAG = /\$(?:[\p{L}_][\p{L}\p{N}_]*)?\$/uy;
const PLAIN_TOKENS: readonly (readonly [TokenKind, RegExp])[] = [
  ['number', /0[xXbB][\da-fA-F_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?\d+)?/y],
  ['word', /(?:[A-Za-z_]|[^\p{ASCII}\s])(?:[\w$]|[^\p{ASCII}\s])*/uy],
  ['parameter', /\$\w+|\?\d*/y],
  ['symbol', /->>|->|::|:=|=>|<=|>=|<>|!=|==|\|\||./sy],
];

/** Splits SQL into tokens, comments included. Any text gives tokens: faults are the parser's to report. */
export function tokenize(text: string, span: Span = { start: 0, end: text.length }): Token[] {
  const source = text.slice(0, span.end);
  const tokens: Token[] = [];
  let start = matchEnd(SPACE, source, span.start) ?? span.start;
  while (start < source.length) {
    const [found, foundEnd] = scan(source, start);
    const kind = foundEnd === undefined ? 'unterminated' : found;
    const end = foundEnd ?? source.length;
    const tokenText = source.slice(start, end);
    const key = kind === 'word' || kind === 'symbol' ? tokenText.toLowerCase() : '';
    tokens.push({ kind, text: tokenText, key, start, end });
    start = matchEnd(SPACE, source, end) ?? end;
  }
  return tokens;
}

function scan(text: string, start: number): [TokenKind, end: number | undefined] {
  const first = text[start];
  const second = text[start + 1];
  if (first === '-' && second === '-') return ['comment', matchEnd(LINE_COMMENT, text, start)];
  if (first === '/' && second === '*') return ['comment', blockCommentEnd(text, start)];
  if (first === "'") return ['string', quotedEnd(text, start, false)];
  if (first === '"') return ['quoted-name', quotedEnd(text, start, false)];
  if ((first === 'e' || first === 'E') && second === "'") return ['string', quotedEnd(text, start + 1, true)];
  const tagEnd = matchEnd(DOLLAR_TAG, text, start);
  if (tagEnd !== undefined) {
    const close = text.indexOf(text.slice(start, tagEnd), tagEnd);
    return ['dollar-string', close < 0 ? undefined : close + tagEnd - start];
  }
  for (const [kind, pattern] of PLAIN_TOKENS) {
    const end = matchEnd(pattern, text, start);
    if (end !== undefined) return [kind, end];
  }
  return ['symbol', start + 1];
}

function matchEnd(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function quotedEnd(text: string, start: number, backslashEscapes: boolean): number | undefined {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    if (backslashEscapes && text[at] === '\\') at++;
    else if (text[at] === quote && text[++at] !== quote) return at;
  }
  return undefined;
}

/** Block comments nest. */
function blockCommentEnd(text: string, start: number): number | undefined {
  let depth = 0;
  COMMENT_MARK.lastIndex = start;
  for (let mark = COMMENT_MARK.exec(text); mark; mark = COMMENT_MARK.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_MARK.lastIndex;
  }
  return undefined;
}

export function isName(token: Token | undefined): token is Token & { kind: 'word' | 'quoted-name' } {
  return token?.kind === 'word' || token?.kind === 'quoted-name';
}

export function isText(token: Token | undefined): token is Token & { kind: 'string' | 'dollar-string' } {
  return token?.kind === 'string' || token?.kind === 'dollar-string';
}

/** The name that a word or quoted name spells, in the case it was typed. */
export function nameOf(token: Token): string {
  return token.kind === 'quoted-name' ? token.text.slice(1, -1).replaceAll('""', '"') : token.text;
}

/** The part of a string token between its quotes. */
export function contentSpan(token: Token): Span {
  const dollar = token.kind === 'dollar-string';
  const opening = dollar ? token.text.indexOf('$', 1) + 1 : token.text.indexOf("'") + 1;
  return { start: token.start + opening, end: token.end - (dollar ? opening : 1) };
}

const ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** The text that a string token stands for. */
export function textOf(token: Token): string {
  const { start, end } = contentSpan(token);
  const content = token.text.slice(start - token.start, end - token.start);
  if (token.kind === 'dollar-string') return content;
  if (token.text.startsWith("'")) return content.replaceAll("''", "'");
  return content.replace(/''|\\(?:x([\da-fA-F]{1,2})|([0-7]{1,3})|(.))/gs, (_, hex, octal, other) => {
    if (hex || octal) return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal, 8));
    return other === undefined ? "'" : (ESCAPES[other] ?? other);
  });
}
