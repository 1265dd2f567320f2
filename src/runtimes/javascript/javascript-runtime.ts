import { didYouMean } from '../../sql/sql-error.ts';
import type { Program } from '../protocol.ts';
import { FaultError, type LoadedFunction, type Runtime, type SandboxServices } from '../runtime.ts';
import { aggregateFunction } from './aggregate-function.ts';
import { installGlobals } from './globals.ts';
import { type Exports, loadModule } from './load-module.ts';
import { scalarFunction } from './scalar-function.ts';
import { show } from './show.ts';
import { tableFunction } from './table-function.ts';
import { argumentReader, type UserFunction } from './user-call.ts';

export function createJavaScriptRuntime(services: SandboxServices): Runtime {
  installGlobals(services);
  return {
    async load(program: Program): Promise<LoadedFunction> {
      const exports = await loadModule(program);
      if (program.kind === 'script') return {};
      const exported = (name: string): UserFunction => findExport(exports, name);
      const readArguments = argumentReader(program);
      const loaded =
        program.kind === 'aggregate'
          ? aggregateFunction(program, exported, 'retract' in exports)
          : (program.kind === 'table' ? tableFunction : scalarFunction)(program, exported(program.handler));
      return { ...loaded, describeArguments: (args) => readArguments(args).map((column) => show(column[0])) };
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
