// What happens before micropip runs. test/packages has the rest.
import { afterAll, beforeEach, expect, test } from 'vitest';
import { nodeHost } from '../src/node/node-host.ts';
import { dist, testEngine } from './support/engine.ts';
import { memoryCache, serveIndex, wheel } from './support/package-index.ts';

const micropip = wheel('micropip', '0.11.1');
const index = await serveIndex([micropip]);
afterAll(index.close);

let confirm: () => Promise<boolean>;
let onStatus: (status: object) => void;
const options = {
  host: { ...nodeHost(dist), packageCache: memoryCache() },
  packageIndex: () => `${index.origin}/simple`,
};
const engine = testEngine({
  ...options,
  confirmDownload: () => confirm(),
  onStatus: (component, status) => component === 'python' && onStatus(status),
});
const unattended = testEngine(options);
beforeEach(() => {
  index.requests.length = 0;
  micropip.stalls = false;
  confirm = async () => true;
  onStatus = () => {};
});

const needing = (requirement) =>
  `CREATE FUNCTION f() RETURNS INTEGER LANGUAGE python PACKAGES = ('${requirement}') AS $$ f = int $$`;

test('a requirement that is not a name and a version is refused before anything is asked', async () => {
  confirm = () => expect.unreachable();
  for (const url of [`${index.origin}/a-1-py3-none-any.whl`, `a @ ${index.origin}/a`, 'a.whl', '../a'])
    expect((await engine.failure(needing(url))).message).toContain('is a URL or a file');
  for (const text of ['a, b', 'a=1', 'a; python_version > "3"', '-r a', ''])
    expect((await engine.failure(needing(text))).message).toContain("is not a package's name and version");
  expect(index.requests).toEqual([]);
});

test('nothing is fetched without consent', async () => {
  confirm = async () => false;
  expect((await engine.failure(needing('a[b] >=1, <2'))).message).toContain('the download was not allowed');
  expect((await unattended.failure(needing('a'))).message).toContain('downloads are not allowed here');
  expect(index.requests).toEqual([]);
});

test("an index's micropip must be the published one", async () => {
  expect((await engine.failure(needing('a'))).message).toContain('is not the one that was published');
});

test('Stop ends a wait for consent or for a download, and keeps the tables', async () => {
  const states = [];
  await engine.table('CREATE TABLE kept AS SELECT 1');
  let allow: (answer: boolean) => void;
  confirm = () =>
    new Promise((resolve) => {
      allow = resolve;
      engine.supervisor.stop();
    });
  expect((await engine.failure(needing('a'))).kind).toBe('stopped');
  allow(true);
  await engine.table('FROM kept');
  expect(index.requests).toEqual([]);

  confirm = async () => true;
  micropip.stalls = true;
  options.host.packageCache.entries.clear();
  onStatus = (status) => {
    states.push(status.state);
    if (status.progress > 0) engine.supervisor.stop();
  };
  expect((await engine.failure(needing('a'))).kind).toBe('stopped');
  expect(states.at(-1)).toBe('idle');
  expect(await engine.rows('FROM kept')).toEqual([['1']]);
});
