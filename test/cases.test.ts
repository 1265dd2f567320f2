import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { arrowUdfModule } from './support/arrow-udf.ts';
import { readFolder, testEngine } from './support/engine.ts';
import { expectTestsToPass } from './support/tests.ts';

const engine = testEngine();
const folder = (name) => readFolder(fileURLToPath(new URL(`cases/${name}`, import.meta.url)));

test.for(folder('duckdb'))('duckdb/%s', async ([path, bytes]) => {
  for (const [name, content] of folder('files')) engine.files.set(name, content);
  engine.files.set('wasm/rust.wasm', arrowUdfModule);
  await expectTestsToPass(engine, { path, text: new TextDecoder().decode(bytes) });
});
