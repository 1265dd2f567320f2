// What DuckDB's functions on whole JSON documents compute.
import {
  childrenOf,
  type JsonMember,
  JsonNumber,
  JsonObject,
  type JsonValue,
} from '../../../builtins/json/json-value.ts';
import { jsonText, kindOf } from './json-text.ts';

/** RFC 7396. A patched member moves to the end, as in DuckDB. */
export function mergePatch(target: JsonValue, patch: JsonValue): JsonValue {
  if (!(patch instanceof JsonObject)) return patch;
  const original = target instanceof JsonObject ? target : new JsonObject([]);
  const kept = original.members.filter(([key]) => patch.get(key) === undefined);
  const patched = patch.members
    .filter(([, value]) => value !== null)
    .map(([key, value]): JsonMember => [key, mergePatch(original.get(key) ?? null, value)]);
  return new JsonObject([...kept, ...patched]);
}

/** Whether the haystack, or anything inside it, has all that the needle has. */
export function contains(haystack: JsonValue, needle: JsonValue): boolean {
  return covers(haystack, needle) || childrenOf(haystack).some((child) => contains(child, needle));
}

function covers(value: JsonValue, part: JsonValue): boolean {
  if (Array.isArray(part))
    return Array.isArray(value) && part.every((wanted) => value.some((child) => covers(child, wanted)));
  if (part instanceof JsonNumber) return value instanceof JsonNumber && jsonText(value) === jsonText(part);
  if (!(part instanceof JsonObject)) return value === part;
  return (
    value instanceof JsonObject &&
    part.members.every(([key, wanted]) => {
      const child = value.get(key);
      return child !== undefined && covers(child, wanted);
    })
  );
}

/** The one structure that all the values have, with `"JSON"` where they disagree. */
export function structureOf(values: readonly JsonValue[]): JsonValue {
  const present = values.filter((value) => value !== null);
  const kinds = new Set(present.map(kindOf));
  if (kinds.size > 1) {
    if (!present.every((value) => value instanceof JsonNumber)) return 'JSON';
    return kinds.has('DOUBLE') ? 'DOUBLE' : 'BIGINT';
  }
  const [kind = 'NULL'] = kinds;
  if (kind === 'ARRAY') return [structureOf(present.flatMap(childrenOf))];
  if (kind !== 'OBJECT') return kind;
  const byKey = new Map<string, JsonValue[]>();
  for (const [key, value] of present.flatMap((object) => (object as JsonObject).members)) {
    if (!byKey.get(key)?.push(value)) byKey.set(key, [value]);
  }
  return byKey.size === 0 ? 'JSON' : new JsonObject([...byKey].map(([key, all]) => [key, structureOf(all)]));
}
