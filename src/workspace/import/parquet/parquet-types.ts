// From a Parquet field, and its values as stored, to SQL's types and values.
import { util } from 'apache-arrow';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import {
  BOOLEAN,
  BYTES,
  DATE,
  DOUBLE,
  type IntegerType,
  JSON_TYPE,
  listOf,
  type SqlType,
  structOf,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '../../../sql/types.ts';
import { decimalText, nanosToMicros } from '../../../values/arrow.ts';
import { INFINITE_TIMESTAMP } from '../../../values/calendar.ts';
import { type Value, ValueError } from '../../../values/value.ts';

export interface FieldReader {
  readonly type: SqlType;
  convert(stored: unknown): Value;
}

type Group = Readonly<Record<string, unknown>>;

const FLOAT: SqlType = { kind: 'float', bits: 32 };
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function reader<Stored>(
  type: SqlType,
  convert: (stored: Stored) => Value = (stored) => stored as Value,
): FieldReader {
  return {
    type,
    convert: (stored) => (stored === null || stored === undefined ? null : convert(stored as Stored)),
  };
}

export function fieldReader(node: SchemaTree): FieldReader {
  const item = itemReader(node);
  if (node.element.repetition_type !== 'REPEATED') return item;
  return reader<unknown[]>(listOf(item.type), (items) => items.map(item.convert));
}

/** Reads one occurrence of a field, even if it is repeated. */
function itemReader({ element, children }: SchemaTree): FieldReader {
  if (children.length === 0) return leafReader(element);
  const annotation = element.logical_type?.type ?? element.converted_type;
  const repeated =
    children.length === 1 && children[0]!.element.repetition_type === 'REPEATED' ? children[0]! : undefined;
  if (repeated && annotation !== undefined) {
    const { name } = repeated.element;
    const items = (group: Group): unknown[] => group[name] as unknown[];
    if (annotation === 'LIST') {
      // In files from before the three-level layout, the repeated field is the element itself.
      const wraps = repeated.children.length === 1 && name !== 'array' && name !== `${element.name}_tuple`;
      const inner = wraps ? repeated.children[0]! : undefined;
      const { type, convert } = inner ? fieldReader(inner) : itemReader(repeated);
      return reader<Group>(listOf(type), (group) =>
        items(group).map((item) => convert(inner ? (item as Group)[inner.element.name] : item)),
      );
    }
    if (annotation.startsWith('MAP') && repeated.children.length === 2) {
      const entry = structReader(repeated.children);
      const [key, value] = repeated.children.map((child) => fieldReader(child).type) as [SqlType, SqlType];
      return reader<Group>({ kind: 'map', key, value }, (group) => items(group).map(entry.convert));
    }
  }
  if (annotation !== undefined) throw unsupported(annotation);
  return structReader(children);
}

function structReader(children: readonly SchemaTree[]): FieldReader {
  const fields = children.map((child) => ({ name: child.element.name, ...fieldReader(child) }));
  return reader<Group>(structOf(fields.map(({ name, type }) => ({ name, type }))), (group) =>
    fields.map(({ name, convert }) => convert(group[name])),
  );
}

function leafReader(element: SchemaElement): FieldReader {
  const { logical_type: logical, converted_type: converted } = element;
  // Older writers give only the converted type, such as TIME_MILLIS or UINT_8.
  const [family, detail] = converted?.split('_') ?? [];
  const unit = logical && 'unit' in logical ? logical.unit : detail;
  switch (logical?.type ?? family) {
    case undefined:
      return plainReader(element);
    case 'NULL':
      return reader(TEXT, () => null);
    case 'STRING':
    case 'UTF8':
    case 'ENUM':
      return reader(TEXT, decodeString);
    case 'JSON':
      return reader(JSON_TYPE, decodeString);
    case 'UUID':
      return reader<Uint8Array>({ kind: 'uuid' }, (bytes) =>
        hexOf(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
      );
    case 'INTEGER':
    case 'INT':
    case 'UINT':
      return logical?.type === 'INTEGER'
        ? integerReader(logical.bitWidth, logical.isSigned)
        : integerReader(Number(detail), family === 'INT');
    case 'DECIMAL':
      return decimalReader(logical?.type === 'DECIMAL' ? logical : element);
    case 'FLOAT16':
      return reader<Uint8Array>(FLOAT, (bytes) => util.uint16ToFloat64(bytes[0]! | (bytes[1]! << 8)));
    case 'DATE':
      return reader(DATE);
    case 'TIME':
      return reader<number | bigint>(TIME, (count) => Number(toMicros(BigInt(count), unit)));
    case 'TIMESTAMP': {
      const zoned = logical?.type === 'TIMESTAMP' && logical.isAdjustedToUTC;
      return reader<bigint>(zoned ? TIMESTAMPTZ : TIMESTAMP, (count) => toMicros(count, unit));
    }
    case 'INTERVAL':
      return reader<Uint8Array>({ kind: 'interval' }, (bytes) => {
        const [months, days, millis] = new Int32Array(bytes.slice().buffer);
        return { months: months!, days: days!, micros: BigInt(millis! >>> 0) * 1000n };
      });
    default:
      throw unsupported(logical?.type ?? converted!);
  }
}

function plainReader({ type }: SchemaElement): FieldReader {
  if (type === 'BOOLEAN') return reader(BOOLEAN);
  if (type === 'INT32' || type === 'INT64') return integerReader(type === 'INT32' ? 32 : 64, true);
  if (type === 'FLOAT' || type === 'DOUBLE') return reader(type === 'FLOAT' ? FLOAT : DOUBLE);
  if (type === 'INT96') return reader<bigint>(TIMESTAMP, (nanos) => toMicros(nanos, 'NANOS'));
  return reader(BYTES);
}

function integerReader(bits: number, signed: boolean): FieldReader {
  const type: IntegerType = { kind: 'integer', bits: bits as IntegerType['bits'], signed };
  if (signed) return reader(type);
  return bits === 64
    ? reader<bigint>(type, (n) => BigInt.asUintN(64, n))
    : reader<number>(type, (n) => n >>> 0);
}

function decimalReader({ precision = 0, scale = 0 }: { precision?: number; scale?: number }): FieldReader {
  if (precision < 1 || precision > 38) throw unsupported(`DECIMAL(${precision},${scale})`);
  return reader<number | bigint | Uint8Array>({ kind: 'decimal', precision, scale }, (stored) => {
    const units =
      typeof stored === 'object'
        ? BigInt.asIntN(stored.length * 8, BigInt(`0x0${hexOf(stored)}`))
        : BigInt(stored);
    return decimalText(units, scale);
  });
}

function toMicros(count: bigint, unit: string | undefined): bigint {
  if (unit === 'MICROS' || count === INFINITE_TIMESTAMP || count === -INFINITE_TIMESTAMP) return count;
  return unit === 'MILLIS' ? count * 1000n : nanosToMicros(count);
}

function decodeString(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new ValueError('a text is not valid UTF-8');
  }
}

function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function unsupported(name: string): ValueError {
  return new ValueError(`the Parquet type ${name} has no SQL counterpart`);
}
