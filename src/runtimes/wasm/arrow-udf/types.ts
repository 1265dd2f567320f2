// The types of the Arrow UDF interface, by the names that they have in a signature.
import {
  Binary,
  Bool,
  DataType,
  DateDay,
  Field,
  Float32,
  Float64,
  Int,
  Interval,
  IntervalUnit,
  LargeBinary,
  LargeUtf8,
  List,
  Struct,
  TimeMicrosecond,
  TimestampMicrosecond,
  Utf8,
} from 'apache-arrow';
import { typeName } from '../../../sql/duckdb-types.ts';
import type { SqlType } from '../../../sql/types.ts';
import { arrowSqlType } from '../../../values/arrow.ts';

const EXTENSION_KEY = 'ARROW:extension:name';
const EXTENSIONS = ['decimal', 'json'];
const MAX_DEPTH = 32;

const ARROW_TYPES = new Map<string, DataType>([
  ['boolean', new Bool()],
  ...([8, 16, 32, 64] as const).flatMap((bits): [string, DataType][] => [
    [`int${bits}`, new Int(true, bits)],
    [`uint${bits}`, new Int(false, bits)],
  ]),
  ['float32', new Float32()],
  ['float64', new Float64()],
  ['date32', new DateDay()],
  ['time64', new TimeMicrosecond()],
  ['timestamp', new TimestampMicrosecond()],
  ['interval', new Interval(IntervalUnit.MONTH_DAY_NANO)],
  ['decimal', new Utf8()],
  ['json', new Utf8()],
  ['string', new Utf8()],
  ['binary', new Binary()],
  ['largestring', new LargeUtf8()],
  ['largebinary', new LargeBinary()],
]);

const KIND_NAMES: Partial<Record<SqlType['kind'], string>> = {
  boolean: 'boolean',
  decimal: 'decimal',
  text: 'string',
  json: 'json',
  bytes: 'binary',
  date: 'date32',
  time: 'time64',
  timestamp: 'timestamp',
  interval: 'interval',
};

/** The fields of a module's struct types, such as `x:float64,y:float64`, by type name. */
export type StructTypes = ReadonlyMap<string, string>;

/** The Arrow field for a type in a signature, unless the type is unknown. */
export function parseField(name: string, text: string, structs: StructTypes, depth = 0): Field | undefined {
  if (depth > MAX_DEPTH) return undefined;
  if (text.endsWith('[]')) {
    const item = parseField('item', text.slice(0, -2), structs, depth + 1);
    return item && new Field(name, new List(item), true);
  }
  if (text.startsWith('struct ')) {
    const members = structs.get(text.slice('struct '.length))?.split(',');
    const fields: Field[] = [];
    for (const [member = '', type = ''] of members?.map((pair) => pair.split(':')) ?? []) {
      const field = parseField(member, type, structs, depth + 1);
      if (!field) return undefined;
      fields.push(field);
    }
    return members && new Field(name, new Struct(fields), true);
  }
  const type = ARROW_TYPES.get(text);
  const metadata = new Map(EXTENSIONS.includes(text) ? [[EXTENSION_KEY, `arrowudf.${text}`]] : []);
  return type && new Field(name, type, true, metadata);
}

/** The interface's name for a SQL type, with structs spelled out. A type that it lacks keeps its SQL name. */
export function sqlTypeText(type: SqlType): string {
  if (type.kind === 'integer' && type.bits <= 64) return `${type.signed ? '' : 'u'}int${type.bits}`;
  if (type.kind === 'float') return `float${type.bits}`;
  if (type.kind === 'list') return `${sqlTypeText(type.element)}[]`;
  if (type.kind === 'struct') return structText(type.fields, (field) => sqlTypeText(field.type));
  return KIND_NAMES[type.kind] ?? typeName(type);
}

export function lacksType(type: SqlType): boolean {
  return type.kind !== 'list' && type.kind !== 'struct' && !ARROW_TYPES.has(sqlTypeText(type));
}

/** The same text as `sqlTypeText` gives for the SQL types that this field can carry. */
export function fieldText({ type, metadata }: Field): string {
  const extension = EXTENSIONS.find((name) => metadata.get(EXTENSION_KEY) === `arrowudf.${name}`);
  if (extension && DataType.isUtf8(type)) return extension;
  if (DataType.isList(type)) return `${fieldText(type.valueField)}[]`;
  if (DataType.isStruct(type)) return structText(type.children, fieldText);
  const known = [...ARROW_TYPES.values()].some((other) => String(other) === String(type));
  return known ? sqlTypeText(arrowSqlType(type)) : String(type);
}

/** As in SQL, the case of a name does not count. */
function structText<Member extends { name: string }>(
  members: readonly Member[],
  textOf: (member: Member) => string,
): string {
  return `struct<${members.map((member) => `${member.name.toLowerCase()}:${textOf(member)}`).join()}>`;
}
