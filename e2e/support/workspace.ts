import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { editorText } from './app.ts';

export function fileRows(page) {
  return page.getByRole('tree', { name: 'Workspace files' }).getByRole('treeitem');
}

export function fileRow(page, path) {
  return fileRows(page).and(page.locator(`[data-path="${path}"]`));
}

export function expectFiles(page, paths) {
  return expect
    .poll(() => fileRows(page).evaluateAll((rows) => rows.map((row) => row.dataset.path)))
    .toEqual(paths);
}

export function expectText(page, text) {
  return expect.poll(() => editorText(page)).toBe(text);
}

export function expectSaved(page) {
  return expect(page.getByRole('contentinfo')).toContainText('Saved in this browser');
}

export function workspaceButton(page) {
  return page.getByRole('button', { name: /^Workspace: / });
}

export async function chooseInWorkspaceMenu(page, name) {
  await workspaceButton(page).click();
  await page.getByRole('menuitem', { name }).click();
}

/** Makes a workspace that holds only an empty main.sql. */
export async function newWorkspace(page, name) {
  await chooseInWorkspaceMenu(page, 'New workspace');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await page.keyboard.press('Enter');
  await expect(workspaceButton(page)).toHaveText(name);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}
