import { JsonNumber, JsonObject, type JsonValue } from './json-value.ts';

/** How a dialect spells JSON. By default it is on one line, and numbers stay as they were written. */
export interface JsonStyle {
  readonly indent?: string;
  number?(number: JsonNumber): string;
  string?(value: string): string;
}

export function writeJson(value: JsonValue, style: JsonStyle = {}, margin = '\n'): string {
  const { indent, string = JSON.stringify } = style;
  if (typeof value === 'string') return string(value);
  if (value instanceof JsonNumber) return style.number?.(value) ?? value.text;
  if (value === null || typeof value === 'boolean') return String(value);

  const inner = indent ? margin + indent : '';
  const isObject = value instanceof JsonObject;
  const items = isObject
    ? value.members.map(
        ([key, child]) => `${string(key)}:${indent ? ' ' : ''}${writeJson(child, style, inner)}`,
      )
    : value.map((child) => writeJson(child, style, inner));
  const body = indent && items.length > 0 ? inner + items.join(`,${inner}`) + margin : items.join(',');
  return isObject ? `{${body}}` : `[${body}]`;
}
