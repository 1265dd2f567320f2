// What the readers of typed formats share.
import { type SqlType, structOf } from '../../sql/types.ts';
import { decimalText, nanosToMicros } from '../../values/arrow.ts';
import { INFINITE_TIMESTAMP } from '../../values/calendar.ts';
import { type Value, ValueError } from '../../values/value.ts';
import { ImportProblem } from './reading.ts';

/** A field's SQL type, and the way from a value as a library gives it to one of that type. */
export interface FieldReader {
  readonly type: SqlType;
  convert(stored: unknown): Value;
}

export function reader<Stored>(
  type: SqlType,
  convert: (stored: Stored) => Value = (stored) => stored as Value,
): FieldReader {
  return {
    type,
    convert: (stored) => (stored === null || stored === undefined ? null : convert(stored as Stored)),
  };
}

export function structReader(fields: readonly (FieldReader & { readonly name: string })[]): FieldReader {
  const names = new Set(fields.map(({ name }) => name.toLowerCase()));
  if (names.size === 0 || names.size < fields.length || names.has('') || names.has('__proto__')) {
    throw new ValueError('a struct has no fields, or a field whose name is blank, repeated or reserved');
  }
  return reader<Readonly<Record<string, unknown>>>(
    structOf(fields.map(({ name, type }) => ({ name, type }))),
    (group) => fields.map(({ name, convert }) => convert(group[name])),
  );
}

export function decimalReader<Stored>(
  precision: number,
  scale: number,
  unitsOf: (stored: Stored) => bigint,
): FieldReader {
  if (precision < 1 || precision > 38 || scale < 0 || scale > precision)
    throw unsupported(`DECIMAL(${precision},${scale})`);
  return reader<Stored>({ kind: 'decimal', precision, scale }, (stored) =>
    decimalText(unitsOf(stored), scale),
  );
}

export type TimeUnit = 'SECONDS' | 'MILLIS' | 'MICROS' | 'NANOS';

export function toMicros(stored: number | bigint, unit: TimeUnit): bigint {
  const count = BigInt(stored);
  if (unit === 'MICROS' || count === INFINITE_TIMESTAMP || count === -INFINITE_TIMESTAMP) return count;
  const micros = unit === 'NANOS' ? nanosToMicros(count) : count * (unit === 'MILLIS' ? 1000n : 1_000_000n);
  if (BigInt.asIntN(64, micros) !== micros) throw new ValueError('a time is out of range');
  return micros;
}

export function unsupported(type: string): ValueError {
  return new ValueError(`the type ${type} has no SQL counterpart`);
}

/** Refuses a column by name if SQL cannot hold its type or one of its values. */
export function inColumn<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new ImportProblem(
      `In column ${name}, ${error.message}. Cast or drop that column, and save the file again.`,
    );
  }
}
