import { type ReactNode, useMemo } from 'react';
import { type Token, tokenize } from '../../sql/lexer.ts';
import styles from './sql-code.module.css';

const KEYWORDS = new Set(
  `all and as asc between by case cast create cross delete desc distinct drop else end exists filter from full
  group having in inner insert into is join lateral left like limit not null offset on or order over partition
  qualify replace right select set table then union update using values view when where window with`.split(
    /\s+/,
  ),
);

/** Longer text is shown plain, since each colour costs an element. */
const MAX_COLOURED_CHARACTERS = 100_000;

function colourOf({ kind, key }: Token, next: Token | undefined): string | undefined {
  if (kind !== 'word') return styles[kind];
  if (KEYWORDS.has(key)) return styles.keyword;
  return next?.key === '(' ? styles.function : undefined;
}

function coloured(sql: string): ReactNode {
  if (sql.length > MAX_COLOURED_CHARACTERS) return sql;
  return tokenize(sql).map((token, index, tokens) => (
    <span key={token.start} className={colourOf(token, tokens[index + 1])}>
      {sql.slice(tokens[index - 1]?.end, token.end)}
    </span>
  ));
}

/** SQL to read, coloured without loading the editor. */
export function SqlCode({ sql }: { readonly sql: string }): ReactNode {
  return <pre className={styles.code}>{useMemo(() => coloured(sql), [sql])}</pre>;
}
