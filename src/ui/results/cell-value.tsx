import type { ReactNode } from 'react';
import type { SqlType } from '../../sql/types.ts';
import type { Value } from '../../values/value.ts';
import { cellText } from '../../workspace/view/cell-text.ts';
import styles from './cell-value.module.css';

/** Spaces at either end, and characters that draw nothing or reorder their neighbours. */
const UNSEEN = /(^ +|(?<! ) +$|\r\n|[\p{Cc}\u00a0\u200b\u202a-\u202e\u2066-\u2069\ufeff])/u;

function markOf(unseen: string): string {
  if (unseen.endsWith('\n')) return '↵';
  if (unseen === '\t') return '→';
  if (unseen.startsWith(' ')) return '·'.repeat(unseen.length);
  return `U+${unseen.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A value on one line. The marks are drawn by CSS, so the element's text is exactly the value's. */
export function CellValue({ value, type }: { readonly value: Value; readonly type: SqlType }): ReactNode {
  if (value === null)
    return (
      <span className={styles.null} title="No value">
        NULL
      </span>
    );
  if (value === '') return <span className={styles.mark} data-mark="''" title="Empty text" />;
  return cellText(value, type)
    .split(UNSEEN)
    .map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        // biome-ignore lint/suspicious/noArrayIndexKey: pieces of a text have no other identity.
        <span key={index} className={styles.mark} data-mark={markOf(piece)}>
          <span>{piece}</span>
        </span>
      ),
    );
}
