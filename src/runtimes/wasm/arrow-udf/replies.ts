// Reads what a module answers. It may be anything, and the Arrow library checks next to nothing.
import { type Data, DataType, type RecordBatch, RecordBatchReader, type Schema } from 'apache-arrow';
import { INTEGER, type SqlType, TEXT } from '../../../sql/types.ts';
import { arrowValues } from '../../../values/arrow.ts';
import { type Value, ValueError } from '../../../values/value.ts';
import { MAX_GENERATED_ROWS } from '../../protocol.ts';
import { FaultError } from '../../runtime.ts';
import { resultFault } from '../faults.ts';
import { fieldText, sqlTypeText } from './types.ts';

/** A scalar function answers with a value for each row. */
export function scalarReply(file: Uint8Array, type: SqlType, rows: number): Value[] {
  const batches = readBatches(file, [type]);
  const count = batches.reduce((sum, { numRows }) => sum + numRows, 0);
  if (count !== rows) throw resultFault(`it gave ${count} values for ${rows} rows`);
  const values: Value[] = [];
  for (const { data } of batches) {
    const first = values.length;
    for (const value of readValues(data.children, type, (index) => first + index)) values.push(value);
  }
  return values;
}

/** A table function answers with any number of values, each beside the index of the row that it is for. */
export class TableReply {
  readonly valuesByRow: Value[][];
  readonly #type: SqlType;
  #generated = 0;

  constructor(type: SqlType, rows: number) {
    this.valuesByRow = Array.from({ length: rows }, () => []);
    this.#type = type;
  }

  add(file: Uint8Array): void {
    for (const { data, numRows } of readBatches(file, [INTEGER, this.#type])) {
      const [indexes, ...columns] = data.children;
      const rows = arrowValues(indexes!, INTEGER) as number[];
      const stray = rows.find((row) => this.valuesByRow[row] === undefined);
      if (stray !== undefined) {
        throw resultFault(`it gave a value for row ${stray} of a batch of ${this.valuesByRow.length}`);
      }
      this.#generated += numRows;
      if (this.#generated > MAX_GENERATED_ROWS) {
        const limit = MAX_GENERATED_ROWS.toLocaleString('en');
        throw resultFault(`it gave more than ${limit} rows for one batch`, rows.at(-1));
      }
      const values = readValues(columns, this.#type, (index) => rows[index]!);
      for (const [index, row] of rows.entries()) this.valuesByRow[row]!.push(values[index]!);
    }
  }
}

/** The batches of a file whose columns have these types, and then perhaps one of error texts. */
function readBatches(file: Uint8Array, types: readonly SqlType[]): RecordBatch[] {
  const { schema, batches } = parseFile(file);
  const expected = types.map(sqlTypeText).join(', ');
  const actual = schema.fields.map(fieldText).join(', ');
  if (actual !== expected && actual !== `${expected}, string`) {
    throw resultFault(`it gave the columns (${actual}), and its signature promises (${expected})`);
  }
  if (batches.every(({ data }) => data.children.every(isComplete))) return batches;
  throw resultFault('it gave an Arrow column whose data is cut short');
}

/** The schema is the file's own: in that of a batch, the library merges fields of one name. */
function parseFile(file: Uint8Array): { schema: Schema; batches: RecordBatch[] } {
  try {
    const reader = RecordBatchReader.from(file).open();
    if (reader.isFile()) return { schema: reader.schema, batches: reader.readAll() };
  } catch {
    // The library's own message would be about its internals.
  }
  throw resultFault('its answer is not an Arrow IPC file');
}

function readValues(
  [values, errors]: readonly Data[],
  type: SqlType,
  rowOf: (index: number) => number,
): Value[] {
  try {
    const messages = errors ? arrowValues(errors, TEXT) : [];
    const failed = messages.findIndex((message) => message !== null);
    if (failed < 0) return arrowValues(values!, type);
    throw new FaultError({ stage: 'code', message: messages[failed] as string, row: rowOf(failed) });
  } catch (error) {
    if (error instanceof ValueError) throw resultFault(error.message);
    throw error instanceof TypeError ? resultFault('a text is not valid UTF-8') : error;
  }
}

/** Whether the buffers hold as many values as the column claims. */
function isComplete(data: Data): boolean {
  const { type, length, values, valueOffsets, children } = data as Data<DataType>;
  if (length === 0) return true;
  if (data.nullCount > 0 && data.nullBitmap.length * 8 < length) return false;
  if (!children.every(isComplete)) return false;
  if (DataType.isStruct(type)) return children.every((child) => child.length >= length);
  if (DataType.isBool(type)) return values.length * 8 >= length;
  if (!valueOffsets) return values.length >= length * (DataType.isInterval(type) ? 4 : data.stride);
  let ordered = valueOffsets[0] >= 0;
  for (let row = 0; ordered && row < length; row++) ordered = valueOffsets[row] <= valueOffsets[row + 1];
  return ordered && valueOffsets[length] <= (children[0] ?? values).length;
}
