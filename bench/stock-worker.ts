// The baseline: DuckDB-WASM as it comes, calling a function row by row on its own thread, with no sandbox.
import * as duckdb from '@duckdb/duckdb-wasm/blocking';
import { type DataType, Type } from 'apache-arrow';
import { expose } from 'comlink';
import type * as pyodide from 'pyodide';
import { SETUP, type Workload } from './workloads.ts';

type Stock = NonNullable<Workload['stock']>;

async function compile({ language, code }: Stock, runtimeUrl: string): Promise<(value: unknown) => unknown> {
  if (language === 'javascript') return new Function('value', code) as (value: unknown) => unknown;
  const { loadPyodide }: typeof pyodide = await import(
    /* @vite-ignore */ `${runtimeUrl}../pyodide/pyodide.mjs`
  );
  return (await loadPyodide()).runPython(code);
}

let connection: duckdb.DuckDBConnection;

const api = {
  async start(stock: Stock, runtimeUrl: string): Promise<void> {
    const bundle = { mainModule: `${runtimeUrl}duckdb.wasm`, mainWorker: '' };
    const { BROWSER_RUNTIME } = duckdb as unknown as { BROWSER_RUNTIME: duckdb.DuckDBRuntime };
    const database = await duckdb.createDuckDB(
      { mvp: bundle, eh: bundle },
      new duckdb.VoidLogger(),
      BROWSER_RUNTIME,
    );
    await database.instantiate(() => {});
    connection = database.connect();
    connection.query(SETUP);
    const type = { typeId: stock.returns === 'text' ? Type.Utf8 : Type.Float64 } as DataType;
    connection.createScalarFunction('f', type, await compile(stock, runtimeUrl));
  },
  query: (sql: string): string => String(connection.query(sql).getChildAt(0)?.get(0)),
};

export type StockWorker = typeof api;
expose(api);
