// Usage: npm run bench [-- PATTERN]. Builds the benchmark's page as the app is built, and runs it in Chromium.
import { cp } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { serveApp } from '../src/node/serve-app.ts';
import { chromiumLaunchOptions } from '../tooling/chromium.ts';
import { ENGINE_CONFIG } from '../tooling/engine-config.ts';
import { ENDLESS, ROWS, WORKLOADS } from './workloads.ts';

const fromRoot = (path: string): URL => new URL(`../${path}`, import.meta.url);
const site = fromRoot('.cache/bench/');
const wanted = new RegExp(process.argv[2] ?? '', 'i');

const median = (times: readonly number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1]!;
const spread = (times: readonly number[]): string =>
  `${median(times).toFixed(0)} (${Math.min(...times).toFixed(0)}–${Math.max(...times).toFixed(0)})`;

await build({
  ...ENGINE_CONFIG,
  configFile: false,
  root: import.meta.dirname,
  logLevel: 'warn',
  build: { outDir: fileURLToPath(site), emptyOutDir: true, target: 'es2023', chunkSizeWarningLimit: 5000 },
});
await cp(fromRoot('dist/app/runtime'), new URL('runtime', site), { recursive: true });
await cp(fromRoot('node_modules/pyodide'), new URL('pyodide', site), { recursive: true });

const { server, url } = await serveApp(site, 0);
const browser = await chromium.launch(chromiumLaunchOptions());
try {
  const page = await browser.newPage();
  await page.goto(url);
  await page.evaluate(() => bench.setUp());
  console.log(`Chromium ${browser.version()}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  console.log(`${ROWS.toLocaleString('en')} rows; milliseconds, as median (least–most)\n`);
  console.log('| Work | Built-in | UDFiddle | Stock | Ratio to stock | Goal |\n|---|---|---|---|---|---|');
  for (const [index, { name, stock }] of WORKLOADS.entries()) {
    if (!wanted.test(name)) continue;
    const times = await page.evaluate((at) => bench.measure(at), index);
    const ratio = stock && median(times.ours) / median(times.stock);
    const against = stock
      ? [spread(times.stock), ratio!.toFixed(2), `${stock.goal}, ${ratio! <= stock.goal ? 'met' : 'missed'}`]
      : ['', '', ''];
    console.log(`| ${[name, spread(times.builtIn), spread(times.ours), ...against].join(' | ')} |`);
  }
  console.log();
  for (const language of Object.keys(ENDLESS).filter((name) => wanted.test(`Stop ${name}`))) {
    const ms = await page.evaluate((name) => bench.stopTime(name), language);
    console.log(`Stop ends a statement that is in an endless ${language} loop after ${ms.toFixed(0)} ms.`);
  }
} finally {
  await browser.close();
  server.close();
}
