// Monaco's hovers take only Markdown, and users' text must stay text in them.
import type { monaco } from './monaco.ts';

export function plainText(text: string): monaco.IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') };
}

export function sqlBlock(code: string): monaco.IMarkdownString {
  const longest = Math.max(2, ...Array.from(code.matchAll(/`+/g), ([run]) => run.length));
  const fence = '`'.repeat(longest + 1);
  return { value: `${fence}sql\n${code}\n${fence}` };
}
