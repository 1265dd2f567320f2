import type { PlanningDatabase } from '../../../compiler/dialect.ts';
import type { Signature } from '../../../compiler/editor-support.ts';

/** It leaves out operators, DuckDB's internals and the functions of our own bridge. */
const LIST_FUNCTIONS = `
  SELECT function_name, function_type, CAST(len(parameters) AS INTEGER),
    array_to_string(parameters, chr(10)), array_to_string(list_transform(parameter_types, lambda t: ifnull(t, '')), chr(10)),
    varargs, return_type, description, examples[1]
  FROM duckdb_functions()
  WHERE function_type <> 'pragma' AND schema_name = 'main'
    AND regexp_full_match(function_name, '[a-z][a-z0-9_]*') AND NOT starts_with(function_name, 'udfiddle_')
  ORDER BY function_name, len(parameters)`;

type Text = string | null;
type Row = [string, string, number, Text, Text, Text, Text, Text, Text];

export function builtIns(database: Pick<PlanningDatabase, 'query'>): Signature[] {
  return (database.query(LIST_FUNCTIONS) as Row[]).map(
    ([name, type, count, names, types, rest, returns, description, example]): Signature => {
      const typeNames = types?.split('\n') ?? [];
      const parameters = (names?.split('\n') ?? []).slice(0, count).map((parameter, index) => ({
        // DuckDB numbers the parameters that it has no names for.
        name: /^col\d+$/.test(parameter) ? undefined : parameter,
        type: typeNames[index] || undefined,
      }));
      return {
        name,
        kind: type.startsWith('table') ? 'table' : type === 'aggregate' ? 'aggregate' : 'scalar',
        parameters: rest === null ? parameters : [...parameters, { type: rest }],
        variadic: rest !== null,
        returns: returns ?? undefined,
        description: description ?? undefined,
        example: example ?? undefined,
      };
    },
  );
}
