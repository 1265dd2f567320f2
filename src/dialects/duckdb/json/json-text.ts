// JSON as DuckDB reads and writes it.
import { JsonNumber, JsonObject, type JsonValue } from '../../../builtins/json/json-value.ts';
import { MalformedJson, parseJson } from '../../../builtins/json/parse-json.ts';
import { writeJson } from '../../../builtins/json/write-json.ts';

export type JsonKind = 'NULL' | 'BOOLEAN' | 'UBIGINT' | 'BIGINT' | 'DOUBLE' | 'VARCHAR' | 'ARRAY' | 'OBJECT';

/** A number that is written digit for digit, as a wide DECIMAL is. */
export class ExactNumber extends JsonNumber {}

const SYNTAX = { trailingCommas: true, nonFiniteNumbers: true };
const WHOLE = /^-?\d+$/;

export function readJson(text: string): JsonValue {
  return parseJson(text, SYNTAX);
}

export function isJson(text: string): boolean {
  try {
    readJson(text);
    return true;
  } catch (error) {
    if (error instanceof MalformedJson) return false;
    throw error;
  }
}

export function jsonText(value: JsonValue, indent?: string): string {
  return writeJson(value, { indent, number: numberText, string: stringText });
}

/** What `->>` gives: a string without its quotes, and NULL for null. */
export function unquoted(value: JsonValue): string | null {
  return value === null || typeof value === 'string' ? value : jsonText(value);
}

export function kindOf(value: JsonValue): JsonKind {
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return 'BOOLEAN';
  if (typeof value === 'string') return 'VARCHAR';
  if (value instanceof JsonObject) return 'OBJECT';
  if (!(value instanceof JsonNumber)) return 'ARRAY';
  if (!WHOLE.test(value.text)) return 'DOUBLE';
  if (value.text.startsWith('-')) return BigInt(value.text) >= -(2n ** 63n) ? 'BIGINT' : 'DOUBLE';
  return BigInt(value.text) < 2n ** 64n ? 'UBIGINT' : 'DOUBLE';
}

/** Whole numbers, and those beyond a DOUBLE, keep their digits. Others are written as the nearest DOUBLE. */
function numberText(number: JsonNumber): string {
  const { text } = number;
  if (number instanceof ExactNumber || WHOLE.test(text)) return text === '-0' ? '0' : text;
  const value = Number(text);
  if (!Number.isFinite(value)) return text;
  const shortest = Object.is(value, -0) ? '-0' : String(value).replace('e+', 'e');
  return WHOLE.test(shortest) ? `${shortest}.0` : shortest;
}

function stringText(value: string): string {
  return JSON.stringify(value).replace(/\\(?:u(\w{4})|\\)/g, (all, code) =>
    code ? `\\u${code.toUpperCase()}` : all,
  );
}
