import { type Field, JSON_TYPE } from '../../../sql/types.ts';
import type { NamedShape } from './shape.ts';

/** DuckDB calls a JSON column VARCHAR. `shapes` are those of the same query's columns, as far as they are known. */
export function withJsonTypes(fields: readonly Field[], shapes: readonly NamedShape[]): readonly Field[] {
  if (shapes.length !== fields.length || shapes.some(({ name }) => name === '*')) return fields;
  return fields.map((field, index) =>
    field.type.kind === 'text' && shapes[index]!.shape === 'json'
      ? { name: field.name, type: JSON_TYPE }
      : field,
  );
}
