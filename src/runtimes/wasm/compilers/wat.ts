import createWabt from 'wabt';
import type { Compilation, CompileError } from './compiler.ts';

/** The parts of the WebAssembly standard that wabt leaves off. */
const FEATURES = { exceptions: true, tail_call: true, extended_const: true, annotations: true };

export default async function compile(
  path: string,
  sources: ReadonlyMap<string, string>,
): Promise<Compilation> {
  // A new one each time, since a source that overflows its stack leaves it broken.
  const wabt = await createWabt();
  try {
    // Given a string, wabt keeps only the low byte of each character.
    const module = wabt.parseWat('source', new TextEncoder().encode(sources.get(path)), FEATURES);
    (module.validate as (features: object) => void)(FEATURES);
    return { binary: module.toBinary({ write_debug_names: true }).buffer };
  } catch (error) {
    return { error: firstError(String(error), path) };
  }
}

function firstError(report: string, path: string): CompileError {
  const [, line, column, message] = /^source:(\d+):(\d+): error: (.*)/m.exec(report) ?? [];
  if (message === undefined) return { message: report };
  return { message, frame: { name: '<module>', path, line: Number(line), column: Number(column) } };
}
