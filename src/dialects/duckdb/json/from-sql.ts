// Makes JSON of any SQL value, which arrives as DuckDB's text for it, beside its type.
import { JsonNumber, JsonObject, type JsonValue } from '../../../builtins/json/json-value.ts';
import { typeName } from '../../../sql/duckdb-types.ts';
import { SqlError } from '../../../sql/sql-error.ts';
import { findType, isNested, isNumeric, listOf, type SqlType, structOf, TEXT } from '../../../sql/types.ts';
import { columnChildTypes } from '../../../values/column.ts';
import { briefText } from '../../../values/format.ts';
import { parseValue } from '../../../values/parse.ts';
import type { MapEntry, Value } from '../../../values/value.ts';
import { ExactNumber, isJson, readJson } from './json-text.ts';
import { elementShape, fieldShape, type Shape } from './shape.ts';

const NON_FINITE: Readonly<Record<string, string>> = {
  nan: 'NaN',
  '-nan': 'NaN',
  inf: 'Infinity',
  '-inf': '-Infinity',
};
/** DuckDB writes a narrower DECIMAL as a DOUBLE. */
const EXACT_DECIMAL_DIGITS = 16;

export function jsonOfSql(text: string, type: SqlType, shape: Shape): JsonValue {
  if (findType(type, isArrayOfText)) {
    throw new SqlError(`A ${typeName(type)} cannot be made into JSON here`, {
      hint: 'Cast the fixed-size array to a list first.',
    });
  }
  return convert(parseValue(text, withTextLeaves(type)), type, shape);
}

/** DuckDB does not quote an array's elements, so their text cannot be told apart. */
function isArrayOfText(type: SqlType): boolean {
  if (type.kind !== 'list' || type.length === undefined) return false;
  return !isNested(type.element) && !isNumeric(type.element) && type.element.kind !== 'boolean';
}

/** Throws unless every JSON inside a value is valid. */
export function validateJsonIn(value: Value, type: SqlType): void {
  if (value === null) return;
  if (type.kind === 'json') readJson(value as string);
  const children =
    type.kind === 'map' || type.kind === 'list' || type.kind === 'struct' ? columnChildTypes(type) : [];
  for (const [index, item] of children.length > 0 ? (value as Value[]).entries() : []) {
    validateJsonIn(item, children[type.kind === 'struct' ? index : 0]!);
  }
}

export function withTextLeaves(type: SqlType): SqlType {
  if (type.kind === 'list') return listOf(withTextLeaves(type.element));
  if (type.kind === 'struct')
    return structOf(type.fields.map(({ name, type }) => ({ name, type: withTextLeaves(type) })));
  if (type.kind === 'map' && !isNested(type.key))
    return { kind: 'map', key: TEXT, value: withTextLeaves(type.value) };
  if (type.kind === 'map' || (type.kind === 'opaque' && /^UNION/i.test(type.name)))
    throw new SqlError(
      `Making JSON of a ${typeName(type)} needs DuckDB's json extension, which is not available here.`,
    );
  return TEXT;
}

function convert(value: Value, type: SqlType, shape: Shape): JsonValue {
  if (value === null) return null;
  const items = value as Value[];
  switch (type.kind) {
    case 'list':
      return items.map((item) => convert(item, type.element, elementShape(shape)));
    case 'struct':
      return new JsonObject(
        type.fields.map(({ name, type }, index) => [
          name,
          convert(items[index]!, type, fieldShape(shape, name || index)),
        ]),
      );
    case 'map':
      return new JsonObject(
        (items as MapEntry[]).map(([key, item]) => [
          key as string,
          convert(item, type.value, elementShape(shape)),
        ]),
      );
    default:
      return convertScalar(value as string, type, shape);
  }
}

function convertScalar(text: string, type: SqlType, shape: Shape): JsonValue {
  switch (type.kind) {
    case 'boolean':
      return text === 'true';
    case 'integer':
      return new JsonNumber(text);
    case 'float':
      return new JsonNumber(NON_FINITE[text] ?? fractional(parseValue(text, type) as number));
    case 'decimal':
      return type.precision < EXACT_DECIMAL_DIGITS
        ? new JsonNumber(fractional(Number(text)))
        : new ExactNumber(parseValue(text, type) as string);
    case 'text':
      if (shape === 'unsure' && isJson(text)) {
        throw new SqlError(`It cannot be told here whether ${briefText(text, TEXT, 40)} is JSON or text`, {
          hint: 'Cast the value where it is made into JSON: ::JSON embeds it, and ::VARCHAR makes it a string.',
        });
      }
      return shape === 'json' ? readJson(text) : text;
    default:
      return type.kind === 'opaque' && type.name === 'BIGNUM' ? new JsonNumber(text) : text;
  }
}

/** Digits that are not taken for a whole number. */
function fractional(value: number): string {
  return Object.is(value, -0) ? '-0.0' : value.toExponential();
}
