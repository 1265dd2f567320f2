import { fromUint8Array } from 'js-base64';
import { isNested, isNumeric, type SqlType } from '../sql/types.ts';
import { type CalendarStyle, formatDate, formatInterval, formatTime, formatTimestamp } from './calendar.ts';
import type { Interval, MapEntry, Value } from './value.ts';

/** A value as people read it, much as DuckDB prints it. */
export function displayText(value: Value, type: SqlType): string {
  if (value === null) return 'NULL';
  switch (type.kind) {
    case 'list':
      return `[${(value as Value[]).map((item) => literalText(item, type.element)).join(', ')}]`;
    case 'struct': {
      const items = type.fields.map(({ name, type }, index) => {
        const text = literalText((value as Value[])[index]!, type);
        return name === '' ? text : `${quoteItem(name)}: ${text}`;
      });
      return type.fields[0]?.name === '' ? `(${items.join(', ')})` : `{${items.join(', ')}}`;
    }
    case 'map': {
      const entries = (value as MapEntry[]).map(
        ([key, item]) => `${literalText(key, type.key)}=${literalText(item, type.value)}`,
      );
      return `{${entries.join(', ')}}`;
    }
    case 'bytes':
      return formatBytes(value as Uint8Array);
    default:
      return scalarText(value, type, 'sql');
  }
}

/** Like `displayText`, but text is in quotes, so that it can stand in a list of values. */
export function literalText(value: Value, type: SqlType): string {
  const text = displayText(value, type);
  return value === null || type.kind === 'boolean' || isNumeric(type) || isNested(type)
    ? text
    : quoteItem(text);
}

/** `literalText`, cut to a length that suits a message. */
export function briefText(value: Value, type: SqlType, limit = 120): string {
  const long = typeof value === 'string' || value instanceof Uint8Array || type.kind === 'list';
  const text = literalText(long && value !== null ? (value as string).slice(0, limit) : value, type);
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;
}

export type Cell = null | boolean | string | readonly Cell[] | { readonly [key: string]: Cell };

/** A value as `--format json` prints it: exact numbers as text, ISO 8601 times, and base64 bytes. */
export function toCell(value: Value, type: SqlType): Cell {
  if (value === null || typeof value === 'boolean') return value;
  switch (type.kind) {
    case 'list':
      return (value as Value[]).map((item) => toCell(item, type.element));
    case 'struct': {
      const cells = type.fields.map((field, index) => toCell((value as Value[])[index]!, field.type));
      if (type.fields[0]?.name === '') return cells;
      return Object.fromEntries(type.fields.map((field, index) => [field.name, cells[index]!]));
    }
    case 'map':
      return Object.fromEntries(
        (value as MapEntry[]).map(([key, item]) => {
          const cell = toCell(key, type.key);
          return [typeof cell === 'string' ? cell : JSON.stringify(cell), toCell(item, type.value)];
        }),
      );
    case 'bytes':
      return fromUint8Array(value as Uint8Array);
    case 'json':
      // Parsing it would change its numbers.
      return (value as string).replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, '$1');
    default:
      return scalarText(value, type, 'iso');
  }
}

function scalarText(value: Value, type: SqlType, style: CalendarStyle): string {
  switch (type.kind) {
    case 'float':
      return formatFloat(value as number, type.bits);
    case 'date':
      return formatDate(value as number, style);
    case 'time':
      return formatTime(value as number);
    case 'timestamp':
    case 'timestamptz':
      return formatTimestamp(value as bigint, style, type.kind === 'timestamptz');
    case 'interval':
      return formatInterval(value as Interval, style);
    default:
      return String(value);
  }
}

/** The shortest text that reads back as the same number of this width. */
function formatFloat(value: number, bits: 32 | 64): string {
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; bits === 32 && digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return String(shorter);
  }
  return String(value);
}

const BYTE_TEXTS = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  const plain = byte >= 32 && byte < 127 && !`\\'"`.includes(character);
  return plain ? character : `\\x${byte.toString(16).toUpperCase().padStart(2, '0')}`;
});

function formatBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => BYTE_TEXTS[byte]).join('');
}

/** Text as it stands inside a list, struct or map. */
export function quoteItem(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}
