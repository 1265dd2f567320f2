import './fetch-from-memory.ts';
import type { FunctionPrototype, Program, Type } from 'assemblyscript';
import { type DiagnosticMessage, main } from 'assemblyscript/asc';
import { positionAt } from '../../../sql/source.ts';
import type { Signature } from '../export-signatures.ts';
import type { Compilation, CompileError } from './compiler.ts';

const ERROR_CATEGORY = 3;
const FILE_NOT_FOUND = 6054;
/** Top-level code runs from an export, so that it can print: until then, the memory is out of our reach. */
const OPTIONS = ['--outFile', 'out.wasm', '-O3', '--exportRuntime', '--exportStart', '_initialize'];
const TYPE_NAMES: Readonly<Record<string, string>> = { isize: 'i32', usize: 'u32', String: 'string' };

export default async function compile(
  path: string,
  sources: ReadonlyMap<string, string>,
): Promise<Compilation> {
  // The compiler knows only a lower-case extension.
  const entry = path.replace(/ts$/i, 'ts');
  const errors: CompileError[] = [];
  let binary!: Uint8Array;
  let program!: Program;
  const { error } = await main([`./${entry}`, ...OPTIONS], {
    readFile: (name) => sources.get(name === entry ? path : name) ?? null,
    listFiles: () => [],
    writeFile(_, contents) {
      binary = contents as Uint8Array;
    },
    reportDiagnostic(diagnostic) {
      if (diagnostic.category === ERROR_CATEGORY) errors.push(compileError(diagnostic, sources));
    },
    transforms: [
      {
        afterInitialize(initialized: Program) {
          program = initialized;
        },
      } as never,
    ],
  });
  if (error) return { error: errors[0] ?? { message: error.message } };
  return { binary, sourceSignatures: signaturesOf(program, entry) };
}

function compileError(
  { code, message, range }: DiagnosticMessage,
  sources: ReadonlyMap<string, string>,
): CompileError {
  const path = range?.source.normalizedPath ?? '';
  const text = sources.get(path);
  return {
    message: code === FILE_NOT_FOUND ? `${message} Name each imported file in IMPORTS` : message,
    frame: range && text ? { name: '<module>', path, ...positionAt({ path, text }, range.start) } : undefined,
  };
}

function signaturesOf(program: Program, entry: string): Map<string, Signature> {
  const signatures = new Map<string, Signature>();
  const files = new Set(
    [...program.filesByName.values()].filter(({ source }) => source.normalizedPath === entry),
  );
  for (const file of files) {
    for (const other of file.exportsStar ?? []) files.add(other);
    for (const [name, element] of file.exports ?? []) {
      const signature = (element as FunctionPrototype).instances?.get('')?.signature;
      if (!signature || signatures.has(name)) continue;
      const results = [typeName(signature.returnType)].filter((type) => type !== 'void');
      signatures.set(name, { parameters: signature.parameterTypes.map(typeName), results });
    }
  }
  return signatures;
}

function typeName(type: Type): string {
  const name = type.nonNullableType.toString().replace(/~lib\/\w+\//g, '');
  return TYPE_NAMES[name] ?? name;
}
