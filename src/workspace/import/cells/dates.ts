import { DATE, type SqlType, TIME, TIMESTAMP, TIMESTAMPTZ } from '../../../sql/types.ts';
import { fromCivil, joinTimestamp } from '../../../values/calendar.ts';
import type { Value } from '../../../values/value.ts';

/** How to read 01/02/2024. `iso` reads nothing but ISO 8601. */
export type DateOrder = 'day-first' | 'month-first' | 'iso';

/** A date, a time of day, or both. */
export interface Moment {
  readonly days: number | undefined;
  readonly micros: number | undefined;
  /** Ahead of UTC, in microseconds. */
  readonly offset: number | undefined;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})/;
const DAY_THEN_NAME = /^(\d\d?)[- ]([a-z]{3,9})[- ](\d{4})/i;
const NAME_THEN_DAY = /^([a-z]{3,9}) (\d\d?),? (\d{4})/i;
const CLOCK =
  /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,6})0*)?)?(?:\s?([ap])m)?(?: ?(Z|UTC|([-+])([01]\d)(?::?([0-5]\d))?))?$/i;
/** Without its first zero or its seconds, `1:30` may be a score or a duration. */
const TIME_ALONE = /^(?:\d\d:|\d:\d\d[:\sap])/i;

export function parseMoment(text: string, order: DateOrder): Moment | undefined {
  const date = leadingDate(text, order);
  if (!date) {
    const time = TIME_ALONE.test(text) ? parseClock(undefined, text) : undefined;
    return time?.offset === undefined && (order !== 'iso' || /^\d\d:\d\d:[\d.]+$/.test(text))
      ? time
      : undefined;
  }
  const [written, year, month, day] = date;
  const days = fromCivil({ year, month, day });
  const real = year > 0 && month >= 1 && month <= 12 && day >= 1;
  if (!real || (day > 28 && days >= fromCivil({ year, month: month + 1, day: 1 }))) return undefined;
  if (written.length === text.length) return { days, micros: undefined, offset: undefined };
  const gap = /^(?:T|,? )/.exec(text.slice(written.length));
  return gap ? parseClock(days, text.slice(written.length + gap[0].length)) : undefined;
}

function leadingDate(
  text: string,
  order: DateOrder,
): [text: string, year: number, month: number, day: number] | undefined {
  let found = ISO_DATE.exec(text);
  if (found) return [found[0], Number(found[1]), Number(found[2]), Number(found[3])];
  if (order === 'iso') return undefined;
  found = YEAR_FIRST.exec(text);
  if (found) return [found[0], Number(found[1]), Number(found[3]), Number(found[4])];
  found = YEAR_LAST.exec(text);
  if (found) {
    const [day, month] = order === 'day-first' ? [found[1], found[3]] : [found[3], found[1]];
    return [found[0], Number(found[4]), Number(month), Number(day)];
  }
  found = DAY_THEN_NAME.exec(text);
  if (found) return [found[0], Number(found[3]), monthNamed(found[2]!), Number(found[1])];
  found = NAME_THEN_DAY.exec(text);
  return found ? [found[0], Number(found[3]), monthNamed(found[1]!), Number(found[2])] : undefined;
}

function monthNamed(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function parseClock(days: number | undefined, text: string): Moment | undefined {
  const found = CLOCK.exec(text);
  if (!found) return undefined;
  const [, hour, minute, second = 0, fraction = '', half, zone, sign, zoneHour = 0, zoneMinute = 0] = found;
  if (Number(hour) > (half ? 12 : 23)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const micros =
    ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1e6 + Number(fraction.padEnd(6, '0'));
  const ahead = (Number(zoneHour) * 60 + Number(zoneMinute)) * 60e6;
  return { days, micros, offset: zone ? (sign === '-' ? -ahead : ahead) : undefined };
}

/** Whether a text's meaning depends on the order of day and month. */
export function hasYearLast(text: string): boolean {
  return YEAR_LAST.test(text);
}

export function looksLikeDate(text: string): boolean {
  return (parseMoment(text, 'day-first') ?? parseMoment(text, 'month-first')) !== undefined;
}

/** The type that holds a moment and those of the type so far. Times with and without a zone have none in common. */
export function widenMomentType(
  soFar: SqlType | undefined,
  { days, micros, offset }: Moment,
): SqlType | undefined {
  const own =
    days === undefined ? TIME : micros === undefined ? DATE : offset === undefined ? TIMESTAMP : TIMESTAMPTZ;
  if (soFar === undefined || soFar === own) return own;
  return [soFar, own].every((type) => type === DATE || type === TIMESTAMP) ? TIMESTAMP : undefined;
}

export function momentValue({ days = 0, micros = 0, offset = 0 }: Moment, type: SqlType): Value {
  if (type.kind === 'date') return days;
  return type.kind === 'time' ? micros : joinTimestamp(days, micros - offset);
}
