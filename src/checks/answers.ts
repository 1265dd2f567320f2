// Compares answers, and puts them in words.
import type { Failure } from '../engine/api.ts';
import { childTypes, isNumeric, type SqlType } from '../sql/types.ts';
import { briefText, displayText, literalText } from '../values/format.ts';
import type { MapEntry, Value } from '../values/value.ts';
import type { Answer, Typed } from './evaluate.ts';

/** How far apart two floating-point numbers may be, near zero. Elsewhere the margin grows with them. */
export type Margin = number | 'exact';

export const EQUIVALENCE_NOISE: Margin = 1e-12;

const RELATIVE_MARGIN = { 32: 1e-5, 64: 1e-9 };

/** The message, without the call that it starts with. */
export function reasonOf({ reason, message }: Failure): string {
  return reason ?? message;
}

export function answerText(answer: Answer): string {
  return answer.failure ? reasonOf(answer.failure).split('\n')[0]! : briefText(answer.value, answer.type);
}

/** Any two failures are the same answer, since languages word theirs differently. */
export function sameAnswer(a: Answer, b: Answer, margin: Margin): boolean {
  return a.failure || b.failure ? Boolean(a.failure && b.failure) : sameValue(a, b, margin);
}

function sameValue(a: Typed, b: Typed, margin: Margin): boolean {
  if (a.value === null || b.value === null) return a.value === b.value;
  if (isNumeric(a.type) && isNumeric(b.type)) return sameNumber(a, b, margin);
  if (childTypes(a.type).length === 0 || a.type.kind !== b.type.kind)
    return displayText(a.value, a.type) === displayText(b.value, b.type);
  const [left, right] = [partsOf(a), partsOf(b)];
  return left.length === right.length && left.every((part, index) => sameValue(part, right[index]!, margin));
}

/** The values directly inside a nested one. A map's entries have no order, so they are sorted. */
export function partsOf({ value, type }: Typed): Typed[] {
  if (value === null) return [];
  if (type.kind === 'list') return (value as Value[]).map((item) => ({ value: item, type: type.element }));
  if (type.kind === 'struct')
    return type.fields.map((field, index) => ({ value: (value as Value[])[index]!, type: field.type }));
  if (type.kind !== 'map') return [];
  const keyText = ([key]: MapEntry): string => literalText(key, type.key);
  return (value as MapEntry[])
    .toSorted((a, b) => (keyText(a) < keyText(b) ? -1 : 1))
    .flatMap(([key, item]) => [
      { value: key, type: type.key },
      { value: item, type: type.value },
    ]);
}

function sameNumber(a: Typed, b: Typed, margin: Margin): boolean {
  const relative = (type: SqlType): number => (type.kind === 'float' ? RELATIVE_MARGIN[type.bits] : 0);
  const share = Math.max(relative(a.type), relative(b.type));
  if (share === 0) return withoutTrailingZeros(String(a.value)) === withoutTrailingZeros(String(b.value));
  const [x, y] = [Number(a.value), Number(b.value)];
  if (x === y || (Number.isNaN(x) && Number.isNaN(y))) return true;
  const gap = Math.abs(x - y);
  return (
    margin !== 'exact' && Number.isFinite(gap) && gap <= margin + share * Math.max(Math.abs(x), Math.abs(y))
  );
}

export function withoutTrailingZeros(number: string): string {
  return /^-?\d+\.\d*0$/.test(number) ? number.replace(/\.?0+$/, '') : number;
}
