import { childTypes, findType, type SqlType } from '../../../sql/types.ts';

/**
 * Which text in a value is JSON. DuckDB holds both as VARCHAR here, so the rewriter works this out from the SQL.
 * `plain` holds no JSON at any depth. A map's `element` is its value.
 */
export type Shape =
  'json' | 'plain' | 'unsure' | { readonly element: Shape } | { readonly fields: readonly NamedShape[] };

/** The name is in lower case. `*` stands for any number of columns whose names are not known. */
export interface NamedShape {
  readonly name: string;
  readonly shape: Shape;
}

export function holdsJson(type: SqlType): boolean {
  return findType(type, ({ kind }) => kind === 'json') !== undefined;
}

export function shapeOfType(type: SqlType): Shape {
  if (type.kind === 'json') return 'json';
  if (type.kind === 'struct') return structShape(namedShapes(type.fields));
  const element = childTypes(type).at(-1);
  return element ? listShape(shapeOfType(element)) : 'plain';
}

export function namedShapes(fields: readonly { name: string; type: SqlType }[]): NamedShape[] {
  return fields.map(({ name, type }) => ({ name: name.toLowerCase(), shape: shapeOfType(type) }));
}

export function listShape(element: Shape): Shape {
  return element === 'plain' ? 'plain' : { element };
}

export function structShape(fields: readonly NamedShape[]): Shape {
  return fields.every(({ shape }) => shape === 'plain') ? 'plain' : { fields };
}

export function elementShape(shape: Shape): Shape {
  if (typeof shape === 'string') return shape;
  return 'element' in shape ? shape.element : 'unsure';
}

export function fieldsOf(shape: Shape): readonly NamedShape[] {
  return typeof shape === 'object' && 'fields' in shape ? shape.fields : [];
}

export function findShape(shapes: readonly NamedShape[], name: string): Shape | undefined {
  const folded = name.toLowerCase();
  return (shapes.find((each) => each.name === folded) ?? shapes.find((each) => each.name === '*'))?.shape;
}

/** A number is the position of a field of an unnamed struct. */
export function fieldShape(shape: Shape, field: string | number): Shape {
  if (typeof shape === 'string' || 'element' in shape) return elementShape(shape);
  return (typeof field === 'number' ? shape.fields[field]?.shape : findShape(shape.fields, field)) ?? 'plain';
}

/** The shape of a value that may be any of these, as from CASE or UNION. JSON wins over text, as in DuckDB. */
export function commonShape(shapes: readonly Shape[]): Shape {
  const rest = shapes.filter((shape) => shape !== 'plain');
  if (rest.length === 0) return 'plain';
  if (rest.includes('json')) return 'json';
  if (rest.every((shape) => typeof shape === 'object' && 'element' in shape))
    return listShape(commonShape(rest.map(elementShape)));
  return new Set(rest.map((shape) => JSON.stringify(shape))).size === 1 ? rest[0]! : 'unsure';
}
