import { expect, test, vi } from 'vitest';
import { exportSignatures } from './export-signatures.ts';

test('the struct and array types of a garbage-collected module are counted and skipped', () => {
  const struct = [0x50, 0, 0x5f, 2, 0x78, 1, 0x63, 0, 0];
  const array = [0x4f, 0, 0x5e, 0x7c, 1];
  const types = [2, 0x4e, 2, ...struct, ...array, 0x60, 2, 0x64, 1, 0x7f, 1, 0x7e];
  const bytes = [0, 97, 115, 109, 1, 0, 0, 0, 1, types.length, ...types, 3, 2, 1, 2, 7, 5, 1, 1, 102, 0, 0];
  // Node 20 cannot compile such a module.
  vi.spyOn(WebAssembly.Module, 'imports').mockReturnValueOnce([]);
  expect(exportSignatures(new Uint8Array(bytes), {}).get('f')).toEqual({
    parameters: ['ref', 'i32'],
    results: ['i64'],
  });
});
