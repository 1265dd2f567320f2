import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** The module built from test/fixtures/arrow-udf. */
export const arrowUdfModule = new Uint8Array(
  gunzipSync(readFileSync(new URL('../fixtures/arrow-udf/functions.wasm.gz', import.meta.url))),
);
