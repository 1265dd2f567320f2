// Reads Arrow's buffers directly: the library's getters round times to milliseconds and lack some interval units.
import { type Data, DataType, DateUnit, IntervalUnit, Precision, type TimeUnit, util } from 'apache-arrow';
import { type IntegerType, listOf, type SqlType, structOf } from '../sql/types.ts';
import { parseValue } from './parse.ts';
import { type Value, ValueError } from './value.ts';

export function arrowSqlType(type: DataType): SqlType {
  const children = (type.children ?? []).map(({ name, type }) => ({ name, type: arrowSqlType(type) }));
  if (DataType.isBool(type)) return { kind: 'boolean' };
  if (DataType.isInt(type)) {
    return { kind: 'integer', bits: type.bitWidth as IntegerType['bits'], signed: type.isSigned };
  }
  if (DataType.isFloat(type)) return { kind: 'float', bits: type.precision === Precision.DOUBLE ? 64 : 32 };
  if (DataType.isDecimal(type) && type.precision <= 38 && type.scale >= 0) {
    return { kind: 'decimal', precision: type.precision, scale: type.scale };
  }
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isNull(type)) return { kind: 'text' };
  if (DataType.isBinary(type) || DataType.isLargeBinary(type) || DataType.isFixedSizeBinary(type)) {
    return { kind: 'bytes' };
  }
  if (DataType.isDate(type)) return { kind: 'date' };
  if (DataType.isTime(type)) return { kind: 'time' };
  if (DataType.isTimestamp(type)) return { kind: type.timezone ? 'timestamptz' : 'timestamp' };
  if (DataType.isInterval(type) && type.unit === IntervalUnit.MONTH_DAY_NANO) return { kind: 'interval' };
  if (DataType.isDictionary(type)) return arrowSqlType(type.dictionary);
  if (DataType.isList(type)) return listOf(children[0]!.type);
  if (DataType.isFixedSizeList(type))
    return { kind: 'list', element: children[0]!.type, length: type.listSize };
  if (DataType.isStruct(type)) return structOf(children);
  const entry = children[0]?.type;
  if (DataType.isMap(type) && entry?.kind === 'struct') {
    return { kind: 'map', key: entry.fields[0]!.type, value: entry.fields[1]!.type };
  }
  throw new ValueError(`the Arrow type ${type} has no SQL counterpart`);
}

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The values of one chunk of an Arrow column, as read from IPC. Text is parsed when `type` is not text. */
export function arrowValues(data: Data, type: SqlType): Value[] {
  const values = new Array<Value>(data.length).fill(null);
  if (DataType.isNull(data.type)) return values;
  const read = rowReader(data, type);
  for (let row = 0; row < data.length; row++) if (data.getValid(row)) values[row] = read(row);
  return values;
}

function rowReader(data: Data, type: SqlType): (row: number) => Value {
  const { type: arrow, values, valueOffsets } = data as Data<DataType>;
  const view = (): DataView => new DataView(values.buffer, values.byteOffset);
  const range = (row: number): [number, number] => [Number(valueOffsets[row]), Number(valueOffsets[row + 1])];
  const child = (index: number, childType: SqlType): Value[] => arrowValues(data.children[index]!, childType);

  if (DataType.isDictionary(arrow)) {
    const members = data.dictionary!.data.flatMap((chunk) => arrowValues(chunk, type));
    return (row) => members[Number(values[row])]!;
  }
  if (DataType.isUtf8(arrow) || DataType.isLargeUtf8(arrow)) {
    return (row) => parseValue(decoder.decode(values.subarray(...range(row))), type);
  }
  if (DataType.isBinary(arrow) || DataType.isLargeBinary(arrow)) return (row) => values.slice(...range(row));
  if (DataType.isFixedSizeBinary(arrow)) {
    return (row) => values.slice(row * arrow.byteWidth, (row + 1) * arrow.byteWidth);
  }
  if (DataType.isBool(arrow)) return (row) => (values[row >> 3] & (1 << (row & 7))) !== 0;
  if (DataType.isFloat(arrow) && arrow.precision === Precision.HALF) {
    return (row) => util.uint16ToFloat64(values[row]);
  }
  if (DataType.isDate(arrow) && arrow.unit === DateUnit.MILLISECOND) {
    return (row) => Math.floor(Number(view().getBigInt64(row * 8, true)) / 86_400_000);
  }
  if (DataType.isTime(arrow)) return (row) => Number(toMicros(BigInt(values[row]), arrow.unit));
  if (DataType.isTimestamp(arrow)) {
    const bytes = view();
    return (row) => toMicros(bytes.getBigInt64(row * 8, true), arrow.unit);
  }
  if (DataType.isInterval(arrow)) {
    const bytes = view();
    return (row) => ({
      months: bytes.getInt32(row * 16, true),
      days: bytes.getInt32(row * 16 + 4, true),
      micros: toMicros(bytes.getBigInt64(row * 16 + 8, true), 3),
    });
  }
  if (DataType.isDecimal(arrow)) {
    const bytes = view();
    const width = arrow.bitWidth / 8;
    return (row) => {
      const units = (bytes.getBigInt64(row * width + 8, true) << 64n) | bytes.getBigUint64(row * width, true);
      return type.kind === 'integer' ? units : decimalText(units, arrow.scale);
    };
  }
  if (type.kind === 'list') {
    const elements = child(0, type.element);
    if (!DataType.isFixedSizeList(arrow)) return (row) => elements.slice(...range(row));
    return (row) => elements.slice(row * arrow.listSize, (row + 1) * arrow.listSize);
  }
  if (type.kind === 'map') {
    const entries = child(0, structOf([type.key, type.value].map((inner) => ({ name: '', type: inner }))));
    return (row) => entries.slice(...range(row));
  }
  if (type.kind === 'struct') {
    const fields = type.fields.map((field, index) => child(index, field.type));
    return (row) => fields.map((field) => field[row]!);
  }
  return (row) => values[row];
}

function toMicros(count: bigint, unit: TimeUnit): bigint {
  const scale = [1_000_000n, 1000n, 1n][unit];
  return scale === undefined ? nanosToMicros(count) : count * scale;
}

export function nanosToMicros(count: bigint): bigint {
  if (count % 1000n !== 0n) throw new ValueError('a time has nanoseconds, and SQL keeps only microseconds');
  return count / 1000n;
}

/** The decimal whose digits are `units`, with `scale` of them after the point. */
export function decimalText(units: bigint, scale: number): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? `.${digits.slice(point)}` : ''}`;
}
