import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, resultCells, run, test } from './support/app.ts';

/** Stands for the outside world. It welcomes any origin, so only our own guards can keep a request from it. */
const outside = createServer((_, response) => {
  const headers = {
    'Access-Control-Allow-Origin': '*',
    'Cross-Origin-Resource-Policy': 'cross-origin',
    'Content-Type': 'text/javascript',
  };
  response.writeHead(200, headers).end('export {}');
});
let connections = 0;
let url;

test.beforeAll(async () => {
  outside.on('connection', () => connections++);
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${outside.address().port}/x.csv`;
});
test.afterAll(() => outside.close().closeAllConnections());

const attempts = (appUrl) => ({
  fetch: `fetch('${url}', { mode: 'no-cors' })`,
  'fetch from the app': `fetch('${appUrl}', { mode: 'no-cors' })`,
  import: `import('${url}')`,
  XMLHttpRequest: `{ const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); }`,
  WebSocket: `settled(new WebSocket('${url.replace('http', 'ws')}'), 'open')`,
  EventSource: `settled(new EventSource('${url}'), 'open')`,
  font: `new FontFace('f', 'url(${url})').load()`,
  'a worker of its own': `new Promise((resolve, reject) => {
    const worker = new Worker('data:text/javascript,' + encodeURIComponent("fetch('${url}').then(() => postMessage(1), () => postMessage(0))"));
    worker.onmessage = ({ data }) => (data ? resolve : reject)();
    worker.onerror = reject;
  })`,
  indexedDB: `settled(indexedDB.open('probe'), 'success')`,
  caches: `caches.open('probe')`,
  'private files': 'navigator.storage.getDirectory()',
  localStorage: 'localStorage.length',
  locks: 'navigator.locks.query()',
});

test('user code and SQL reach neither storage nor the network', async ({ page, appUrl }) => {
  await page.goto('./');

  await test.step('JavaScript', async () => {
    const all = { 'something harmless': '1 + 1', ...attempts(appUrl) };
    await run(
      page,
      `CREATE FUNCTION reached() RETURNS VARCHAR LANGUAGE javascript AS $$
const settled = (target, event) => new Promise((resolve, reject) => {
  target.addEventListener(event, resolve);
  target.addEventListener('error', reject);
});
const attempts = { ${Object.entries(all)
        .map(([name, code]) => `'${name}': async () => ${code}`)
        .join(',\n')} };
export async function reached() {
  const names = Object.keys(attempts);
  const results = await Promise.allSettled(names.map((name) => attempts[name]()));
  return self.origin + ': ' + names.filter((_, index) => results[index].status === 'fulfilled');
}
$$;
SELECT reached();`,
    );
    await expect(resultCells(page)).toHaveText(['null: something harmless']);
  });

  await test.step('Python', async () => {
    await run(
      page,
      `CREATE FUNCTION reached() RETURNS VARCHAR LANGUAGE python AS $$
import js
from pyodide.code import run_js
from pyodide.http import open_url

def request(): open_url('${url}')
def database(): js.indexedDB.open('probe')
def harmless(): run_js('1 + 1')

def reached():
    # Python cannot wait for these, so it is the server that would tell.
    run_js("void Promise.allSettled([fetch('${url}'), import('${url}')])")
    names = []
    for attempt in request, database, harmless:
        try:
            attempt()
            names.append(attempt.__name__)
        except Exception:
            pass
    return f'{js.origin}: {names}'
$$;
SELECT reached();`,
    );
    await expect(resultCells(page)).toHaveText(["null: ['harmless']"]);
  });

  await test.step('SQL', async () => {
    const statements = {
      [`FROM '${url}'`]: /cannot reach the network/,
      [`FROM query('FROM read_text(''${url}'')')`]: /not the network|extension/,
      [`ATTACH '${url}' AS remote`]: /not the network|extension/,
      [`COPY (SELECT 1) TO '${url}'`]: /inside the workspace/,
      [`INSTALL httpfs FROM '${url}'`]: /loads no DuckDB extensions/,
      [`SET custom_extension_repository = '${url}'`]: /not allowed/,
      "ATTACH 'opfs://probe.db'": /not the network|extension/,
    };
    for (const [statement, refusal] of Object.entries(statements)) {
      await run(page, statement);
      await expect(page.getByRole('alert').filter({ hasText: refusal })).toBeVisible();
    }
  });

  expect(connections).toBe(0);
  const stored = await page.evaluate(async () => ({
    databases: (await indexedDB.databases()).map(({ name }) => name),
    caches: await caches.keys(),
    files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  }));
  expect(JSON.stringify(stored)).not.toContain('probe');

  // The same browser does reach that server from a page without the guards.
  await page.goto(url);
  expect(connections).toBeGreaterThan(0);
});
