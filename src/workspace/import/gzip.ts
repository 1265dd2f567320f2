import { Gunzip } from 'fflate';
import { checkSize } from './limits.ts';
import type { Reading } from './reading.ts';

/** Small, since a piece can unpack to a thousand times its size before the limit is checked. */
const PIECE_BYTES = 16_384;

export async function gunzip(bytes: Uint8Array, { progress }: Reading): Promise<Uint8Array> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const stream = new Gunzip((piece) => {
    size += piece.length;
    checkSize(size, 'unpacks to');
    pieces.push(piece as Uint8Array<ArrayBuffer>);
  });
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    progress(0);
    stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
