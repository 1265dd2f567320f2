// Checks a plain export against the SQL declaration. Left alone, JavaScript would pad, drop and round arguments.
import { typeName } from '../../sql/duckdb-types.ts';
import { didYouMean } from '../../sql/sql-error.ts';
import type { SqlType } from '../../sql/types.ts';
import type { Program } from '../protocol.ts';
import { signatureText } from './export-signatures.ts';
import { codeFault, listed } from './faults.ts';
import type { WasmModule } from './module-loader.ts';

export function checkPlainExport({ kind, handler, parameters, returns }: Program, module: WasmModule): void {
  if (kind !== 'scalar') {
    throw codeFault(`a ${kind} function needs the Arrow UDF interface, and ${module.path} does not have it`);
  }
  const signatures = module.sourceSignatures ?? module.signatures;
  const actual = module.signatures.has(handler) && signatures.get(handler);
  if (!actual) {
    const names = [...signatures.keys()].filter((name) => module.signatures.has(name));
    const advice =
      didYouMean(handler, names) ??
      (names.length > 0 ? `Choose one with HANDLER: ${listed(names)}` : 'It exports no functions at all');
    throw codeFault(`${module.path} does not export a function ${handler}. ${advice}`);
  }
  const nameOf = (type: SqlType): string => {
    const name = module.sourceSignatures ? assemblyScriptType(type) : binaryType(type);
    if (name) return name;
    throw codeFault(
      `a plain export cannot take or return ${typeName(type)}. It can have BOOLEAN, integers to 64 bits, FLOAT and DOUBLE, and in AssemblyScript source VARCHAR too. Other types need the Arrow UDF interface`,
    );
  };
  const types = parameters.map(({ type }) => type);
  const needed = signatureText({ parameters: types.map(nameOf), results: [nameOf(returns)] });
  if (needed === signatureText(actual)) return;
  const declared = `(${types.map(typeName).join(', ')}) RETURNS ${typeName(returns)}`;
  throw codeFault(`the export ${handler} is ${signatureText(actual)}, but ${declared} needs ${needed}`);
}

function binaryType(type: SqlType): string | undefined {
  if (type.kind === 'boolean') return 'i32';
  if (type.kind === 'float') return `f${type.bits}`;
  return type.kind === 'integer' && type.bits <= 64 ? `i${Math.max(32, type.bits)}` : undefined;
}

function assemblyScriptType(type: SqlType): string | undefined {
  if (type.kind === 'boolean') return 'bool';
  if (type.kind === 'text') return 'string';
  if (type.kind === 'integer' && type.bits <= 64) return `${type.signed ? 'i' : 'u'}${type.bits}`;
  return binaryType(type);
}
