// A SQL function is part of its query, so the engine hears of a call only when the statement is planned to tell it.
import type { CatalogFunction } from '../../catalog/function-definition.ts';
import { SqlError } from '../../sql/sql-error.ts';
import { BOOLEAN, isNested, isNumeric, TEXT } from '../../sql/types.ts';
import { type Column, decodeColumn } from '../../values/column.ts';
import { briefText, literalText } from '../../values/format.ts';
import { parseValue } from '../../values/parse.ts';
import { valuesToCarrier } from './carriers.ts';
import type { TraceRecorder } from './trace-recorder.ts';

/** The inputs are the texts of the arguments, and then that of the result. */
export function traceSqlCalls(
  entry: CatalogFunction,
  trace: TraceRecorder | undefined,
  inputs: readonly Column[],
  rows: number,
): Column {
  if (trace?.admit()) {
    const types = [...entry.parameters.map(({ type }) => type), entry.returns];
    const columns = types.map((_, index) => decodeColumn(inputs[index]!, TEXT) as (string | null)[]);
    for (let row = 0; row < rows && trace.admit(); row++) {
      const texts = types.map((type, index) => {
        const text = columns[index]![row] ?? null;
        return literalText(text === null ? null : parseValue(text, type), type);
      });
      trace.record(entry, 'call', texts.slice(0, -1), () => texts.at(-1)!);
    }
  }
  return valuesToCarrier(new Array(rows).fill(true), BOOLEAN);
}

/** Its message is the call, such as `half(3)`. */
export class BlamedCall extends SqlError {
  /** The inputs are the texts of the arguments as given, which may be what could not be converted. */
  constructor({ name, parameters, location }: CatalogFunction, inputs: readonly Column[]) {
    const texts = parameters.map(({ type }, index) => {
      const quoted = briefText(decodeColumn(inputs[index]!, TEXT)[0]!, TEXT);
      return isNumeric(type) || isNested(type) || type.kind === 'boolean'
        ? quoted.replace(/^'|'$|\\(?=')/g, '')
        : quoted;
    });
    super(`${name}(${texts.join(', ')})`, { location });
  }
}
