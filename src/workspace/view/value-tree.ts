import { JSON_TYPE, type SqlType } from '../../sql/types.ts';
import { literalText } from '../../values/format.ts';
import type { MapEntry, Value } from '../../values/value.ts';

export interface ValueNode {
  readonly label: string;
  readonly value: Value;
  readonly type: SqlType;
}

const JSON_MARKS = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},:]/gs;

/** Cuts the text instead of parsing it, which keeps big numbers, repeated keys and the keys' order. */
function jsonChildren(text: string): ValueNode[] {
  const children: ValueNode[] = [];
  let depth = 0;
  let start = 0;
  let key: string | undefined;
  for (const { 0: mark, index } of text.matchAll(JSON_MARKS)) {
    if (depth === 1 && ':,]}'.includes(mark)) {
      const piece = text.slice(start, index).trim();
      if (mark === ':') key = piece;
      else if (piece !== '')
        children.push({ label: key ?? `[${children.length}]`, value: piece, type: JSON_TYPE });
      start = index + 1;
    }
    if (mark === ']' || mark === '}') depth--;
    else if ((mark === '[' || mark === '{') && ++depth === 1) start = index + 1;
  }
  return children;
}

/** The parts of a nested or JSON value. Other values have none. */
export function childNodes(value: Value, type: SqlType): ValueNode[] {
  if (value === null) return [];
  const items = value as Value[];
  switch (type.kind) {
    case 'list':
      return items.map((value, index) => ({ label: String(index + 1), value, type: type.element }));
    case 'struct':
      return type.fields.map(({ name, type }, index) => ({
        label: name || String(index + 1),
        value: items[index]!,
        type,
      }));
    case 'map':
      return (value as MapEntry[]).map(([key, value]) => ({
        label: literalText(key, type.key),
        value,
        type: type.value,
      }));
    case 'json':
      return jsonChildren(value as string);
    default:
      return [];
  }
}

/** Eight bytes a line: their offset, their hex digits, and those that are printable. */
export function hexDump(bytes: Uint8Array): string {
  const hex = (number: number, width: number): string => number.toString(16).padStart(width, '0');
  return Array.from({ length: Math.ceil(bytes.length / 8) }, (_, line) => {
    const part = [...bytes.subarray(line * 8, line * 8 + 8)];
    const digits = part.map((byte) => hex(byte, 2)).join(' ');
    return `${hex(line * 8, 4)}  ${digits.padEnd(23)}  ${String.fromCharCode(...part).replace(/[^ -~]/g, '.')}`;
  }).join('\n');
}
