// A program as `glue/program.py` declares it.
import { typeName } from '../../sql/duckdb-types.ts';
import { integerRange, type SqlType, structOf } from '../../sql/types.ts';
import { columnChildTypes, layoutOf } from '../../values/column.ts';
import { MAX_GENERATED_ROWS, type Program, replyType } from '../protocol.ts';
import { numberFormat } from './column-transfer.ts';

export function describeProgram(program: Program): string {
  const { kind, handler, parameters, source, state } = program;
  return JSON.stringify({
    kind,
    handler,
    parameters: parameters.map(({ type }) => describeType(type)),
    reply: describeType(replyType(program)),
    state: state ? describeType(structOf(state)) : null,
    max_rows: MAX_GENERATED_ROWS,
    text: 'text' in source ? source.text : null,
    path: 'path' in source ? source.path : null,
  });
}

function describeType(type: SqlType): object {
  return {
    kind: type.kind,
    label: typeName(type),
    layout: layoutOf(type),
    format: numberFormat(type),
    children: columnChildTypes(type).map(describeType),
    names: type.kind === 'struct' ? type.fields.map(({ name }) => name) : [],
    bounds: type.kind === 'integer' ? [integerRange(type).min, integerRange(type).max].map(String) : [],
  };
}
