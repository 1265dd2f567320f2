// Follows a path through a JSON value. How a path is spelled is a dialect's business.
import { childrenOf, JsonObject, type JsonValue } from './json-value.ts';

export type PathStep =
  | { readonly kind: 'key'; readonly key: string }
  /** A negative index counts from the end. */
  | { readonly kind: 'index'; readonly index: number }
  /** A step of a JSON pointer, which is a key or an index according to what it meets. */
  | { readonly kind: 'token'; readonly token: string }
  | { readonly kind: 'members' | 'elements' }
  /** Everything inside a value, level by level, after the value itself if `self` is set. */
  | { readonly kind: 'descendants'; readonly self: boolean };

export function hasWildcard(path: readonly PathStep[]): boolean {
  return path.some(({ kind }) => kind === 'members' || kind === 'elements' || kind === 'descendants');
}

/** Every value that the path leads to. Without a wildcard, that is one at most. */
export function followPath(root: JsonValue, path: readonly PathStep[]): JsonValue[] {
  let values = [root];
  for (const step of path) {
    values = values.length === 1 ? follow(values[0]!, step) : values.flatMap((value) => follow(value, step));
  }
  return values;
}

/** Reads a JSON pointer (RFC 6901), such as `/a/0`. */
export function parsePointer(pointer: string): PathStep[] {
  const tokens = pointer.split('/').slice(1);
  return tokens.map((token) => ({ kind: 'token', token: token.replaceAll('~1', '/').replaceAll('~0', '~') }));
}

function follow(value: JsonValue, step: PathStep): JsonValue[] {
  const found = (child: JsonValue | undefined): JsonValue[] => (child === undefined ? [] : [child]);
  switch (step.kind) {
    case 'key':
      return value instanceof JsonObject ? found(value.get(step.key)) : [];
    case 'index':
      return Array.isArray(value) ? found(value.at(step.index)) : [];
    case 'token':
      return Array.isArray(value) && /^(?:0|[1-9]\d*)$/.test(step.token)
        ? found(value[Number(step.token)])
        : follow(value, { kind: 'key', key: step.token });
    case 'members':
      return value instanceof JsonObject ? childrenOf(value) : [];
    case 'elements':
      return Array.isArray(value) ? value : [];
    case 'descendants': {
      const all = [value];
      for (const parent of all) for (const child of childrenOf(parent)) all.push(child);
      return step.self ? all : all.slice(1);
    }
  }
}
