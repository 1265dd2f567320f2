// Columns as the glue takes and gives them. They are as in `values/column.ts`, except that small integers are
// not held in doubles: JavaScript converts a batch of them far faster than Python can.
import type { SqlType } from '../../sql/types.ts';
import { type Column, columnChildTypes, layoutOf } from '../../values/column.ts';
import { columnBuffers, readColumns } from '../../values/column-buffers.ts';

const NARROW_ARRAYS = { i: Int32Array, I: Uint32Array };
type NarrowArray = (typeof NARROW_ARRAYS)[keyof typeof NARROW_ARRAYS] | undefined;

/** How Python's `struct` module names the numbers of a column that has them. */
export function numberFormat(type: SqlType): 'q' | 'd' | 'i' | 'I' {
  if (layoutOf(type) !== 'number') return 'q';
  if (type.kind !== 'integer') return 'd';
  return type.signed ? 'i' : 'I';
}

export function argumentWriter(types: readonly SqlType[]): (columns: readonly Column[]) => ArrayBufferView[] {
  const arrays = types.flatMap(narrowArrays);
  return (columns) =>
    columns.flatMap(columnBuffers).map((buffer, index) => {
      const Narrow = arrays[index];
      return Narrow ? new Narrow(buffer as Float64Array) : buffer;
    });
}

export function replyReader(type: SqlType): (buffers: readonly Uint8Array[]) => Column {
  const arrays = narrowArrays(type);
  const widen = (bytes: Uint8Array, index: number): Uint8Array => {
    const Narrow = arrays[index];
    return Narrow ? new Uint8Array(new Float64Array(new Narrow(bytes.buffer as ArrayBuffer)).buffer) : bytes;
  };
  return (buffers) => readColumns(buffers.map(widen), [type], buffers[0]!.length)[0]!;
}

/** One entry for each of a column's buffers, set where the glue has small integers. */
function narrowArrays(type: SqlType): NarrowArray[] {
  const children = columnChildTypes(type).flatMap(narrowArrays);
  const layout = layoutOf(type);
  if (layout === 'struct') return [undefined, ...children];
  if (layout === 'bytes') return [undefined, undefined, undefined];
  const format = numberFormat(type);
  return [undefined, format === 'i' || format === 'I' ? NARROW_ARRAYS[format] : undefined, ...children];
}
