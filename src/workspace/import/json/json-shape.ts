import { LosslessNumber, stringify } from 'lossless-json';
import { BOOLEAN, JSON_TYPE, listOf, type SqlType, structOf, TEXT } from '../../../sql/types.ts';
import type { Value } from '../../../values/value.ts';
import { momentValue, parseMoment, widenMomentType } from '../cells/dates.ts';
import { NumberRange, numberValue } from '../cells/numbers.ts';
import { columnNames, excerpt, ImportProblem } from '../reading.ts';

export type Json = null | boolean | string | LosslessNumber | Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export function isObject(value: Json): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber)
  );
}

interface ShapeReader {
  readonly type: SqlType;
  convert(value: Json): Value;
}

/** Objects with more keys than this are keyed by data, and stay JSON. So does what lies deeper. */
const MAX_STRUCT_FIELDS = 200;
const MAX_DEPTH = 16;

/** What all the values at one place in a file's records have in common. */
export class JsonShape {
  readonly #depth: number;
  #kind: 'none' | 'boolean' | 'number' | 'string' | 'array' | 'object' | 'mixed' | 'unbounded' = 'none';
  #numbers: NumberRange | undefined;
  /** The type of the strings so far: text, or else that of the dates that they all are. */
  #strings: SqlType | undefined;
  #element: JsonShape | undefined;
  readonly #fields = new Map<string, JsonShape>();

  constructor(depth = 0) {
    this.#depth = depth;
  }

  get isMixed(): boolean {
    return this.#kind === 'mixed';
  }

  add(value: Json): void {
    if (value === null || this.#kind === 'mixed' || this.#kind === 'unbounded') return;
    const kind = kindOf(value);
    if (this.#kind !== 'none' && this.#kind !== kind) this.#kind = 'mixed';
    else if (this.#depth > MAX_DEPTH) this.#kind = 'unbounded';
    else {
      this.#kind = kind;
      this.#addContent(value);
    }
  }

  #addContent(value: Json): void {
    if (value instanceof LosslessNumber) {
      this.#numbers ??= new NumberRange();
      this.#numbers.add(value.value);
    } else if (typeof value === 'string' && this.#strings !== TEXT) {
      const moment = parseMoment(value, 'iso');
      this.#strings = (moment && widenMomentType(this.#strings, moment)) ?? TEXT;
    } else if (Array.isArray(value)) {
      this.#element ??= new JsonShape(this.#depth + 1);
      for (const item of value) this.#element.add(item);
    } else if (isObject(value)) {
      for (const [key, item] of Object.entries(value)) {
        if (!this.#fields.has(key)) this.#fields.set(key, new JsonShape(this.#depth + 1));
        this.#fields.get(key)!.add(item);
      }
      if (this.#fields.size > MAX_STRUCT_FIELDS) this.#kind = 'unbounded';
    }
  }

  /** The narrowest type that keeps every value, or text if that is asked for. JSON keeps whatever nothing else does. */
  reader(asText = false): ShapeReader {
    const { type, convert } = asText ? AS_TEXT : (this.#exactReader() ?? AS_JSON);
    return { type, convert: (value) => (value === null ? null : convert(value)) };
  }

  #exactReader(): ShapeReader | undefined {
    switch (this.#kind) {
      case 'none':
        return AS_TEXT;
      case 'boolean':
        return { type: BOOLEAN, convert: (value) => value as boolean };
      case 'number': {
        const { type } = this.#numbers!;
        return type && { type, convert: (value) => numberValue((value as LosslessNumber).value, type) };
      }
      case 'string': {
        const type = this.#strings!;
        if (type === TEXT) return AS_TEXT;
        return { type, convert: (value) => momentValue(parseMoment(value as string, 'iso')!, type) };
      }
      case 'array': {
        const { type, convert } = this.#element!.reader();
        return { type: listOf(type), convert: (value) => (value as Json[]).map(convert) };
      }
      case 'object':
        return this.#structReader();
      default:
        return undefined;
    }
  }

  #structReader(): ShapeReader | undefined {
    const keys = [...this.#fields.keys()];
    // A struct needs fields, with names that differ by more than case.
    if (keys.length === 0 || columnNames(keys).some((name, index) => name !== keys[index])) return undefined;
    const fields = [...this.#fields].map(([name, shape]) => ({ name, ...shape.reader() }));
    return {
      type: structOf(fields.map(({ name, type }) => ({ name, type }))),
      convert: (value) =>
        fields.map(({ name, convert }) =>
          Object.hasOwn(value as JsonObject, name) ? convert((value as JsonObject)[name]!) : null,
        ),
    };
  }
}

function kindOf(value: Json): 'boolean' | 'number' | 'string' | 'array' | 'object' {
  if (value instanceof LosslessNumber) return 'number';
  return Array.isArray(value) ? 'array' : (typeof value as 'boolean' | 'string' | 'object');
}

const AS_JSON: ShapeReader = { type: JSON_TYPE, convert: (value) => stringify(value)! };

const AS_TEXT: ShapeReader = {
  type: TEXT,
  convert(value) {
    if (typeof value !== 'string') return stringify(value)!;
    if (value.isWellFormed()) return value;
    throw new ImportProblem(
      `The string ${excerpt(value)} has half of a surrogate pair, which is no character. Remove it.`,
    );
  },
};
