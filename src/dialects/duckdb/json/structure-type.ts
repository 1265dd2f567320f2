import { JsonObject, type JsonValue } from '../../../builtins/json/json-value.ts';
import { parseTypeName } from '../../../sql/duckdb-types.ts';
import { SqlError } from '../../../sql/sql-error.ts';
import { listOf, type SqlType, structOf } from '../../../sql/types.ts';
import { jsonText, readJson } from './json-text.ts';

/** The type that a structure such as `{"a": ["INTEGER"]}` stands for. */
export function structureType(text: string): SqlType {
  return typeOf(readJson(text));
}

function typeOf(structure: JsonValue): SqlType {
  if (Array.isArray(structure) && structure.length === 1) return listOf(typeOf(structure[0]!));
  if (structure instanceof JsonObject && structure.members.length > 0)
    return structOf(structure.members.map(([name, value]) => ({ name, type: typeOf(value) })));
  try {
    if (typeof structure === 'string') return parseTypeName(structure.replace(/^NULL$/i, 'INTEGER'));
  } catch (error) {
    // Its position is in the type's name, and not in the statement.
    if (!(error instanceof SqlError)) throw error;
  }
  throw new SqlError(`${jsonText(structure)} is not a JSON structure`, {
    hint: 'A structure is the name of a type, an array of one structure, or an object of structures.',
  });
}
