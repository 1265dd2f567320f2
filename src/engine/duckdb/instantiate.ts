// Uses internals of @duckdb/duckdb-wasm, whose version is pinned for that reason. See also `vectors.ts`.
import type * as duckdb from '@duckdb/duckdb-wasm/blocking';
import { type AnswerCall, answerVectorCall, type Heap } from './vectors.ts';

/** The blocking bindings, which come in one build for browsers and another for Node. */
export type DuckDbPackage = Pick<typeof duckdb, 'createDuckDB' | 'DEFAULT_RUNTIME' | 'VoidLogger'>;
export type Bindings = duckdb.DuckDBBindings;

const EXTERNAL_FILE_PROTOCOL = 1;
const OPEN_FOR_WRITING = 2;

interface Instantiable {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): [];
}

/** Starts DuckDB on a runtime that has no file system and no network: it sees only buffers registered with it. */
export async function instantiateDuckDb(
  { createDuckDB, DEFAULT_RUNTIME, VoidLogger }: DuckDbPackage,
  module: WebAssembly.Module,
  answer: AnswerCall,
): Promise<Bindings> {
  const runtime: duckdb.DuckDBRuntime = {
    ...DEFAULT_RUNTIME,
    getDefaultDataProtocol: () => EXTERNAL_FILE_PROTOCOL,
    openFile: (heap, _file, flags) => (flags & OPEN_FOR_WRITING ? newBufferFile(heap) : 0),
    callScalarUDF: (heap, response, _id, description, descriptionSize, pointers) =>
      answerVectorCall(heap, { response, description, descriptionSize, pointers }, answer),
  };
  const bundle = { mainModule: '', mainWorker: '' };
  const bindings = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), runtime);
  Object.assign(globalThis, { DUCKDB_RUNTIME: runtime });
  return new Promise((resolve, reject) => {
    // The stock loader fetches the module again on every start, and never reports a failure.
    (bindings as unknown as Instantiable).instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
      return [];
    };
    bindings.instantiate(() => {}).then(resolve, reject);
  });
}

/** Three doubles: a size, a buffer that DuckDB takes over, and a time. */
function newBufferFile(heap: Heap): number {
  const buffer = heap._malloc(1) >>> 0;
  const file = heap._malloc(24) >>> 0;
  heap.HEAPF64.set([0, buffer, 0], file / 8);
  return file;
}
