/** The extension for pasted text, or undefined if it does not look like data. */
export function extensionForText(text: string): 'csv' | 'tsv' | 'json' | 'jsonl' | undefined {
  const start = text.slice(0, 100_000);
  if (/^\s*\{.*\}[ \t]*\r?\n\s*\{/.test(start)) return 'jsonl';
  if (/^\s*[[{]/.test(start)) return 'json';
  // What is in quotes may hold anything.
  const lines = start
    .replace(/"[^"]*"/g, 'x')
    .split(/\r\n?|\n/, 20)
    .filter((line) => line.trim() !== '');
  const splitsEvenly = (separator: string): boolean => {
    const [first = 0, ...others] = lines.map((line) => line.split(separator).length);
    return (
      first > 1 && others.length > 0 && others.filter((width) => width === first).length * 2 > others.length
    );
  };
  if (splitsEvenly('\t')) return 'tsv';
  // Statements end in semicolons.
  return splitsEvenly(',') || (splitsEvenly(';') && !/;\s*$/.test(lines[0]!)) ? 'csv' : undefined;
}
