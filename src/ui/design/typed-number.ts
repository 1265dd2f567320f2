/** A number as the app shows it, such as `2,048` or `0.5`. Anything else, `1,5` included, is NaN. */
export function typedNumber(text: string): number {
  const trimmed = text.trim();
  return /^(\d*|[1-9]\d{0,2}(,\d{3})+)\.?\d*$/.test(trimmed)
    ? Number.parseFloat(trimmed.replaceAll(',', ''))
    : Number.NaN;
}
