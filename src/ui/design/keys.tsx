import type { ReactNode } from 'react';
import styles from './keys.module.css';

const APPLE = /Mac|iPod|iPhone|iPad/.test(navigator.platform);
const NAMES: Readonly<Record<string, string>> = APPLE
  ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Enter: '↵' }
  : { Mod: 'Ctrl' };

/** A shortcut such as `Mod+Enter`, as this platform writes it. */
export function shortcutText(shortcut: string): string {
  return shortcut
    .split('+')
    .map((key) => NAMES[key] ?? key)
    .join(APPLE ? ' ' : '+');
}

export function Keys({ shortcut }: { readonly shortcut: string }): ReactNode {
  return <kbd className={styles.keys}>{shortcutText(shortcut)}</kbd>;
}
