import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test as base, expect } from '@playwright/test';

/** Every test gets the production build, from `udfiddle serve` on a free port. */
export const test = base.extend({
  appUrl: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = spawn(process.execPath, ['dist/cli/udfiddle.js', 'serve', '--port', '0'], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const [output] = await once(server.stdout, 'data');
      await use(String(output).trim());
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ appUrl }, use) => use(appUrl),
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack || error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };

export function editorInput(page) {
  return page.getByRole('textbox', { name: /^Editor/ });
}

/** Replaces the text of the open file. It is pasted, since typing would indent lines and close brackets. */
export async function setScript(page, text) {
  await editorInput(page).press('ControlOrMeta+a');
  await editorInput(page).press('Delete');
  await editorInput(page).evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** The lines that the editor has on screen, in order. Use it with `expect.poll`. */
export function editorText(page) {
  return page.locator('.monaco-editor .view-line').evaluateAll((lines) =>
    lines
      .sort((a, b) => a.offsetTop - b.offsetTop)
      .map((line) => line.textContent.replaceAll('\u00a0', ' '))
      .join('\n'),
  );
}

/** Presses Run, and waits for the run to end. */
export async function run(page, text?) {
  if (text !== undefined) await setScript(page, text);
  const root = page.locator('[data-runs-ended]');
  const before = await root.getAttribute('data-runs-ended');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(root).not.toHaveAttribute('data-runs-ended', before, { timeout: 90_000 });
}

export function resultCells(page) {
  return page.getByRole('grid', { name: 'Results' }).getByRole('gridcell');
}

export async function addFile(page, name, content) {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  await page.getByLabel('Add files').setInputFiles(file);
}
