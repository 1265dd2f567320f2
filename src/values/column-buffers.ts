import type { SqlType } from '../sql/types.ts';
import { type Column, columnChildTypes, layoutOf } from './column.ts';
import { ValueError } from './value.ts';

/** A column's buffers, parent before children: validity, then offsets if it has them, then data. */
export function columnBuffers(column: Column): ArrayBufferView[] {
  switch (column.layout) {
    case 'number':
    case 'int64':
      return [column.valid, column.data];
    case 'bytes':
      return [column.valid, column.offsets, column.data];
    case 'list':
      return [column.valid, column.offsets, ...columnBuffers(column.child)];
    case 'struct':
      return [column.valid, ...column.children.flatMap(columnBuffers)];
  }
}

/**
 * The reverse of `columnBuffers`, for several columns of one length. Buffers must start on 8-byte boundaries.
 * They may come from a sandbox, so every length and offset is checked.
 */
export function readColumns(
  buffers: readonly Uint8Array[],
  types: readonly SqlType[],
  rows: number,
): Column[] {
  let next = 0;
  const take = (byteLength: number): Uint8Array => {
    const buffer = buffers[next++];
    if (buffer?.length !== byteLength) throw new ValueError('a column has a buffer of the wrong size');
    return buffer;
  };
  const takeOffsets = (count: number, leastStep: number): Uint32Array => {
    const { buffer, byteOffset } = take((count + 1) * 4);
    const offsets = new Uint32Array(buffer, byteOffset, count + 1);
    let ordered = offsets[0] === 0;
    for (let row = 0; row < count; row++) ordered &&= offsets[row + 1]! - offsets[row]! >= leastStep;
    if (!ordered) throw new ValueError('a column has offsets out of order');
    return offsets;
  };
  const read = (type: SqlType, count: number): Column => {
    const valid = take(count);
    const layout = layoutOf(type);
    if (layout === 'number' || layout === 'int64') {
      const { buffer, byteOffset } = take(count * 8);
      if (layout === 'number') return { layout, valid, data: new Float64Array(buffer, byteOffset, count) };
      return { layout, valid, data: new BigInt64Array(buffer, byteOffset, count) };
    }
    const children = columnChildTypes(type);
    if (layout === 'struct') return { layout, valid, children: children.map((child) => read(child, count)) };
    const offsets = takeOffsets(count, layout === 'bytes' ? 1 : 0);
    if (layout === 'list') return { layout, valid, offsets, child: read(children[0]!, offsets[count]!) };
    const data = take(offsets[count]!);
    for (let row = 1; row <= count; row++) {
      if (data[offsets[row]! - 1] !== 0) throw new ValueError('a column has a value without its end mark');
    }
    return { layout, valid, offsets, data };
  };
  return types.map((type) => read(type, rows));
}
