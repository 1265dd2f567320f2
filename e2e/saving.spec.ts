import { strFromU8, unzipSync } from 'fflate';
import { addFile, editorInput, expect, setScript, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import {
  chooseInWorkspaceMenu,
  downloaded,
  expectFiles,
  expectSaved,
  expectText,
  fileRow,
  newWorkspace,
  workspaceButton,
} from './support/workspace.ts';

// Saving does not need the engine, which would cost seconds at each of the many loads here.
test.use({ serviceWorkers: 'block' });
test.beforeEach(({ context }) => context.route('**/runtime/**', () => {}));

async function type(page, text) {
  await editorInput(page).press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

async function openTab(context, path = './') {
  const page = await context.newPage();
  await page.goto(path);
  return page;
}

async function start(page) {
  await page.goto('./');
  await newWorkspace(page, 'Mine');
  await setScript(page, '-- a');
  await expectSaved(page);
}

/** Keeps every save waiting behind a transaction of its own, until the function that it gives is called. */
async function holdSaves(context) {
  const holder = await openTab(context, './icon.svg');
  await holder.evaluate(async () => {
    const request = indexedDB.open('udfiddle');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const store = request.result.transaction('workspaces', 'readwrite').objectStore('workspaces');
    const spin = () => store.count().addEventListener('success', spin);
    await new Promise((resolve) => store.count().addEventListener('success', () => resolve(spin())));
  });
  return () => holder.close();
}

test('a reload or crash straight after a keystroke loses nothing', async ({ page, context }) => {
  await start(page);
  await type(page, '1');
  await page.reload();
  await expectText(page, '-- a1');
  await expectSaved(page);

  const release = await holdSaves(context);
  await type(page, '23');
  await expect(page.getByRole('contentinfo')).toContainText('Saving');
  const session = await context.newCDPSession(page);
  session.send('Page.crash').catch(() => {});
  await page.waitForEvent('crash');
  await release();

  const next = await openTab(context);
  await expectText(next, '-- a123');
  await expectFiles(next, ['main.sql']);
});

test('two tabs see each other, and neither loses work to the other', async ({ page, context }) => {
  await start(page);
  const other = await openTab(context);
  await type(other, '1');
  await expectText(page, '-- a1');

  let release = await holdSaves(context);
  await type(page, '2');
  await type(other, '3');
  await release();
  for (const tab of [page, other]) await expectFiles(tab, ['main (conflict copy).sql', 'main.sql']);
  await expect(other.getByRole('alert').filter({ hasText: 'Both versions are kept' })).toBeVisible();
  await expectText(page, '-- a12');
  await expectText(other, '-- a13');
  await expectSaved(other);

  release = await holdSaves(context);
  await fileRow(page, 'main (conflict copy).sql').press('Delete');
  await type(other, '4');
  await release();
  await fileRow(page, 'main (conflict copy).sql').click();
  await expectText(page, '-- a134');

  await chooseInWorkspaceMenu(page, 'Delete workspace');
  await expect(other.getByText('This workspace was deleted in another tab')).toBeVisible();
  await type(other, '5');
  await expectSaved(other);
  await chooseInWorkspaceMenu(page, 'Mine');
  await expectText(page, '-- a1345');
  await expectFiles(page, ['main (conflict copy).sql', 'main.sql']);
});

test('a full store says so, offers the download, warns before leaving, and recovers', async ({
  page,
  context,
  appUrl,
}) => {
  const { origin } = new URL(appUrl);
  const session = await context.newCDPSession(await openTab(context, './icon.svg'));
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
  await start(page);
  const noise = Buffer.concat(
    Array.from({ length: 40 }, () => crypto.getRandomValues(new Uint8Array(65_536))),
  );
  await addFile(page, 'large.bin', noise);
  const banner = page.getByRole('alert').filter({ hasText: 'storage is full' });
  await expect(banner).toBeVisible();
  await expect(page.getByRole('contentinfo')).toContainText('Not saved');
  await type(page, '1');
  await expectAccessible(page);

  const zip = await downloaded(page, () => banner.getByRole('button', { name: 'Download my work' }).click());
  const files = unzipSync(zip.buffer);
  expect(strFromU8(files['files/main.sql'])).toBe('-- a1');
  expect(noise.equals(files['files/large.bin'])).toBe(true);

  const [warning] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await expectSaved(page);
  await expect(banner).toBeHidden();
  await page.reload();
  await expectFiles(page, ['large.bin', 'main.sql']);
  await expectText(page, '-- a1');
});

test('a blocked store keeps work over a reload, and takes it when it is unblocked', async ({ page }) => {
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (...args) {
      if (!sessionStorage.unblocked) throw new DOMException('Access is denied.', 'SecurityError');
      return open.apply(this, args);
    };
  });
  page.on('dialog', (warning) => warning.accept());
  await page.goto('./');
  await setScript(page, '-- kept');
  await page.reload();
  await expectText(page, '-- kept');
  await expect(page.getByRole('alert').filter({ hasText: 'storage is blocked' })).toBeVisible();

  await page.evaluate(() => sessionStorage.setItem('unblocked', 'yes'));
  await expectSaved(page);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectText(page, '-- kept');
});

test('with all storage blocked, workspaces live in memory', async ({ page }) => {
  await page.addInitScript(() => {
    const refusal = new DOMException('Access is denied.', 'SecurityError');
    const get = () => {
      throw refusal;
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get });
    if (navigator.locks) navigator.locks.request = () => Promise.reject(refusal);
  });
  await page.goto('./');
  await setScript(page, '-- first');
  await newWorkspace(page, 'Second');
  await chooseInWorkspaceMenu(page, 'Playground');
  await expectText(page, '-- first');
  await expect(page.getByRole('alert').filter({ hasText: 'storage is blocked' })).toBeVisible();
});

test('a store that a newer version has upgraded is left alone', async ({ page }) => {
  await start(page);
  const upgrade = () =>
    page.evaluate(async () => {
      const settled = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await settled(indexedDB.open('udfiddle', 2));
      return settled(database.transaction('contents').objectStore('contents').getAll());
    });
  const before = await upgrade();
  await type(page, '1');
  await expect(page.getByRole('alert').filter({ hasText: 'A newer version of UDFiddle' })).toBeVisible();
  await expect(workspaceButton(page)).toHaveText('Mine');
  expect(await upgrade()).toEqual(before);
});
