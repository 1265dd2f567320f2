/** A number as it was written, so that no digit is lost. */
export class JsonNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type JsonMember = readonly [key: string, value: JsonValue];

/** Keeps its members' order and repeated keys, as a plain object would not. */
export class JsonObject {
  readonly members: readonly JsonMember[];

  constructor(members: readonly JsonMember[]) {
    this.members = members;
  }

  /** The first member of this name. */
  get(key: string): JsonValue | undefined {
    return this.members.find(([name]) => name === key)?.[1];
  }
}

export type JsonValue = null | boolean | string | JsonNumber | JsonValue[] | JsonObject;

/** The elements of an array, or the values of an object. */
export function childrenOf(value: JsonValue): JsonValue[] {
  if (value instanceof JsonObject) return value.members.map(([, child]) => child);
  return Array.isArray(value) ? value : [];
}

export function isContainer(value: JsonValue): value is JsonValue[] | JsonObject {
  return Array.isArray(value) || value instanceof JsonObject;
}
