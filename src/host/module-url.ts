/** A URL from which a sandbox can import this code. `label` is its name in stack traces. */
export function moduleUrl(code: string, label: string): string {
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(`${code.toWellFormed()}\n//# sourceURL=${label}`)}`;
}
