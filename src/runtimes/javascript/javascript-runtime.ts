import { didYouMean } from '../../sql/sql-error.ts';
import type { Program } from '../protocol.ts';
import { FaultError, type LoadedFunction, type Runtime, type SandboxServices } from '../runtime.ts';
import { aggregateFunction } from './aggregate-function.ts';
import { installGlobals } from './globals.ts';
import { type Exports, loadModule } from './load-module.ts';
import { scalarFunction } from './scalar-function.ts';
import { tableFunction } from './table-function.ts';
import type { UserFunction } from './user-call.ts';

export function createJavaScriptRuntime(services: SandboxServices): Runtime {
  installGlobals(services);
  return {
    async load(program: Program): Promise<LoadedFunction> {
      const exports = await loadModule(program);
      if (program.kind === 'script') return {};
      const exported = (name: string): UserFunction => findExport(exports, name);
      if (program.kind === 'aggregate') return aggregateFunction(program, exported);
      return (program.kind === 'table' ? tableFunction : scalarFunction)(program, exported(program.handler));
    },
  };
}

function findExport(exports: Exports, name: string): UserFunction {
  const found = exports[name];
  if (typeof found === 'function') return found as UserFunction;
  const advice = didYouMean(name, Object.keys(exports)) ?? `Write it as: export function ${name}(…) { … }`;
  const problem =
    name in exports ? `the export ${name} is not a function` : `the code does not export ${name}`;
  throw new FaultError({ stage: 'code', message: `${problem}. ${advice}` });
}
