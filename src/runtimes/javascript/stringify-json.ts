import { SqlDecimal } from './decimal.ts';

type Refuse = (part: unknown, reason: string) => never;

/**
 * Like `JSON.stringify`, but exact: BigInt and Decimal keep their digits, and what that would quietly turn
 * into `null` or `{}` (NaN, a Map, a Set) is written out or refused.
 */
export function stringifyJson(value: unknown, refuse: Refuse, parents: readonly unknown[] = []): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'string' || typeof value === 'boolean') return JSON.stringify(value);
  if (typeof value === 'number' || SqlDecimal.isDecimal(value)) {
    const finite = typeof value === 'number' ? Number.isFinite(value) : value.isFinite();
    return finite ? String(value) : refuse(value, 'JSON has no such number');
  }
  if (typeof value !== 'object') return refuse(value, `JSON cannot hold a ${typeof value}`);
  if (parents.includes(value)) return refuse(value, 'it contains itself');

  const inner = (part: unknown): string => stringifyJson(part, refuse, [...parents, value]);
  if ('toJSON' in value && typeof value.toJSON === 'function') return inner(value.toJSON());
  if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
    return `[${Array.from(value as Iterable<unknown>, inner).join(',')}]`;
  }
  const members = (value instanceof Map ? [...value] : Object.entries(value))
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(String(key))}:${inner(member)}`);
  return `{${members.join(',')}}`;
}
