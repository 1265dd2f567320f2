import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runSlt } from '../src/checks/slt/run-slt.ts';
import { arrowUdfModule } from './support/arrow-udf.ts';
import { readFolder, testEngine } from './support/engine.ts';

const engine = testEngine();
const folder = (name) => readFolder(fileURLToPath(new URL(`cases/${name}`, import.meta.url)));

test.for(folder('duckdb'))('duckdb/%s', async ([path, bytes]) => {
  for (const [name, content] of folder('files')) engine.files.set(name, content);
  engine.files.set('wasm/rust.wasm', arrowUdfModule);
  const results = await runSlt(engine.supervisor, { path, text: new TextDecoder().decode(bytes) });
  const failures = results
    .filter(({ passed }) => !passed)
    .map(
      ({ location, expected, actual }) =>
        `${path}:${location.line}\nexpected: ${expected}\n  actual: ${actual}`,
    );
  expect(results.length).toBeGreaterThan(0);
  expect(failures.join('\n\n')).toBe('');
});
