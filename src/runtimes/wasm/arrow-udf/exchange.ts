// Moves Arrow IPC files in and out of a module's memory. Nothing is freed after a failure: the instance is dropped.
import { signatureText } from '../export-signatures.ts';
import { codeFault, resultFault } from '../faults.ts';
import type { ModuleInstance } from '../module-instance.ts';
import type { WasmModule } from '../module-loader.ts';

interface InterfaceExports {
  alloc(length: number, alignment: number): number;
  dealloc(pointer: number, length: number, alignment: number): void;
  record_batch_iterator_next(iterator: number, slot: number): void;
  record_batch_iterator_drop(iterator: number): void;
}

type Entry = (input: number, length: number, slot: number) => number;

/** The slot is where the module writes the address and the length of its answer. The input follows it. */
const SLOT_BYTES = 8;
const ALIGNMENT = 4;

export function checkInterfaceExports(module: WasmModule, symbol: string, isTable: boolean): void {
  const needed = {
    [symbol]: '(i32, i32, i32) -> i32',
    alloc: '(i32, i32) -> i32',
    dealloc: '(i32, i32, i32) -> ()',
    ...(isTable && {
      record_batch_iterator_next: '(i32, i32) -> ()',
      record_batch_iterator_drop: '(i32) -> ()',
    }),
  };
  for (const [name, signature] of Object.entries(needed)) {
    const actual = module.signatures.get(name);
    if (actual && signatureText(actual) === signature) continue;
    throw codeFault(`the Arrow UDF interface needs ${module.path} to export ${name}${signature}`);
  }
}

/** Calls a function on one batch, and hands over each file that it answers with. A scalar function gives one. */
export function exchange(
  instance: ModuleInstance,
  { symbol, isTable }: { readonly symbol: string; readonly isTable: boolean },
  input: Uint8Array,
  onOutput: (file: Uint8Array) => void,
): void {
  const exports = instance.exports as unknown as InterfaceExports;
  // Any call may grow the memory, which detaches every earlier view of it.
  const bytesAt = (pointer: number, length: number): Uint8Array => {
    const { buffer } = instance.memory;
    if (pointer + length > buffer.byteLength)
      throw resultFault('the module gave an address outside its memory');
    return new Uint8Array(buffer, pointer, length);
  };
  const size = SLOT_BYTES + input.length;
  const slot = exports.alloc(size, ALIGNMENT) >>> 0;
  if (slot === 0) throw codeFault('the module has no memory left for its arguments');
  const readSlot = (): Uint32Array => new Uint32Array(bytesAt(slot, SLOT_BYTES).slice().buffer);
  const takeAnswer = (): Uint8Array => {
    const [pointer = 0, length = 0] = readSlot();
    const answer = bytesAt(pointer, length).slice();
    if (length > 0) exports.dealloc(pointer, length, 1);
    return answer;
  };

  bytesAt(slot, size).fill(0, 0, SLOT_BYTES).set(input, SLOT_BYTES);
  const status = (instance.exports[symbol] as Entry)(slot + SLOT_BYTES, input.length, slot);
  if (status !== 0) throw codeFault(new TextDecoder().decode(takeAnswer()) || `it gave status ${status}`);
  if (isTable) {
    const iterator = readSlot()[0]!;
    for (;;) {
      exports.record_batch_iterator_next(iterator, slot);
      if (readSlot()[0] === 0) break;
      onOutput(takeAnswer());
    }
    exports.record_batch_iterator_drop(iterator);
  } else onOutput(takeAnswer());
  exports.dealloc(slot, size, ALIGNMENT);
}
