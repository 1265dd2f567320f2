// Which functions can be given the same rows, and from which columns.
import type { FunctionDefinition } from '../../catalog/function-definition.ts';
import { sameType } from '../../sql/duckdb-types.ts';
import { type Field, isNumeric, type SqlType } from '../../sql/types.ts';

type Signed = Pick<FunctionDefinition, 'kind' | 'parameters'>;

export function areComparable(a: Signed, b: Signed): boolean {
  return (
    a.kind === b.kind &&
    a.parameters.length === b.parameters.length &&
    a.parameters.every(({ type }, index) => {
      const other = b.parameters[index]!.type;
      return sameType(type, other) || (isNumeric(type) && isNumeric(other));
    })
  );
}

/** The first function's parameters, each with the least exact of the functions' types, so that none is rounded later. */
export function sharedParameters(functions: readonly Signed[]): Field[] {
  return (functions[0]?.parameters ?? []).map(({ name }, index) => ({
    name,
    type: functions
      .map(({ parameters }) => parameters[index]!.type)
      .sort((a, b) => places(a) - places(b))[0]!,
  }));
}

/** Ranks numeric types by how fine a fraction they hold. */
function places(type: SqlType): number {
  if (type.kind === 'decimal') return type.scale;
  return type.kind === 'float' ? 100 + type.bits : -1;
}

/** A cast would round a fraction to an integer, which a call never does. */
export function columnsFor(parameter: Field, columns: readonly Field[]): Field[] {
  return columns.filter(({ type }) => parameter.type.kind !== 'integer' || type.kind === 'integer');
}

/** For each parameter, the column of its name, or else the likeliest of the others. */
export function guessColumns(
  parameters: readonly Field[],
  columns: readonly Field[],
): (string | undefined)[] {
  const used = new Set<Field | undefined>();
  return parameters.map((parameter) => {
    const score = (column: Field): number =>
      (column.name.toLowerCase() === parameter.name.toLowerCase() ? 8 : 0) +
      (isNumeric(column.type) === isNumeric(parameter.type) ? 4 : 0) +
      (used.has(column) ? 0 : 2) +
      (column.type.kind === parameter.type.kind ? 1 : 0);
    const [best] = columnsFor(parameter, columns).sort((a, b) => score(b) - score(a));
    used.add(best);
    return best?.name;
  });
}
