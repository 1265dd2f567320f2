import { expect } from '@playwright/test';

export function button(scope, name) {
  return scope.getByRole('button', { name, exact: true });
}

/** A tab of the sidebar or of the panes under the editor. Its name may end in a count. */
export function tab(page, title) {
  return page.getByRole('tab', { name: new RegExp(`^${title}( |\\d|$)`) });
}

export async function runsEnded(page) {
  return Number(await page.locator('[data-runs-ended]').getAttribute('data-runs-ended'));
}

/** Runs the palette's best match for a search. */
export async function command(page, search) {
  const palette = page.getByRole('dialog', { name: 'Commands' });
  await page.keyboard.press('ControlOrMeta+k');
  await palette.getByRole('combobox').fill(search);
  await expect(palette.getByRole('option').first()).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Enter');
  await expect(palette).toBeHidden();
}
