// The files in `dist/app/runtime`, by name, each with its source. They are downloaded only when used.

export const BUNDLED_ASSETS: Readonly<Record<string, string>> = {
  'javascript/sandbox.js': 'src/runtimes/javascript/sandbox.ts',
};

export const COPIED_ASSETS: Readonly<Record<string, string>> = {
  'duckdb.wasm': 'node_modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm',
};
