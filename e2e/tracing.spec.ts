import { addFile, editorInput, expect, resultCells, run, setScript, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const select = (page, name) => page.getByRole('combobox', { name, exact: true });
const setting = (page, name) => page.getByRole('dialog').getByRole('textbox', { name });
const cellsOf = (row) => row.getByRole('cell');

async function pressAndWait(page, name) {
  const root = page.locator('[data-runs-ended]');
  const before = await root.getAttribute('data-runs-ended');
  await button(page, name).click();
  await expect(root).not.toHaveAttribute('data-runs-ended', before, { timeout: 90_000 });
}

const FUNCTIONS = `CREATE AGGREGATE FUNCTION mean(x DOUBLE) RETURNS DOUBLE LANGUAGE javascript AS $$
export const create_state = () => ({ sum: 0, count: 0 });
export function accumulate({ sum, count }, x) {
  if (x < 0) throw new RangeError('below zero');
  console.log('adding', x);
  return { sum: sum + x, count: count + 1 };
}
export const merge = (a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count });
export const finish = ({ sum, count }) => sum / count;
$$;
CREATE FUNCTION half(n BIGINT) RETURNS DOUBLE LANGUAGE javascript STRICT AS $$
export const half = (n) => Number(n) / 2;
$$;
CREATE FUNCTION half_sql(n BIGINT) RETURNS DOUBLE AS $$ n / 2 $$;
CREATE FUNCTION half_down(n INTEGER) RETURNS INTEGER AS $$ n // 2 $$;
`;

test('a trace lists calls, and steps through a merge tree', async ({ page }) => {
  await page.goto('./');
  await run(
    page,
    `${FUNCTIONS}SELECT n > 10 AS large, mean(half(n)) FROM range(2, 14, 2) t(n) GROUP BY 1 ORDER BY 1`,
  );
  await tab(page, 'Trace').click();
  await expect(page.getByText('Nothing has been traced')).toBeVisible();
  await pressAndWait(page, 'Trace the file');

  const steps = page.getByRole('listbox', { name: 'Merge tree' }).getByRole('option');
  const details = page.getByRole('region', { name: 'Current step' });
  await expect(steps).toHaveCount(11);
  await expect(details).toContainText(/Step 11 of 11: finish.*Result3/);
  await button(page, 'First step').click();
  await button(page, 'Next step').click();
  await expect(details.getByRole('definition')).toHaveText([
    '1',
    '{ sum: 0, count: 0 }',
    '{ sum: 1, count: 1 }',
    'adding 1',
  ]);
  await page.getByRole('slider', { name: 'Step' }).fill('6');
  await steps.nth(5).press('ArrowRight');
  await expect(steps.nth(6)).toBeFocused();
  await expect(steps.nth(6)).toHaveAccessibleName('Step 7: merge steps 3 and 6 gives { sum: 10, count: 4 }');
  await expect(details).toContainText('Later state{ sum: 7, count: 2 }');
  await expectAccessible(page);

  await test.step('other groups, sizes and functions', async () => {
    await page.getByLabel('Rows per state').fill('5');
    await pressAndWait(page, 'Trace the file');
    await expect(steps).toHaveCount(7);
    await select(page, 'Group').selectOption('Group 2: 1 row → 6');
    await expect(steps).toHaveCount(3);
    await select(page, 'Function').selectOption('half');
    const rows = page.getByRole('region', { name: 'Calls' }).getByRole('row');
    await expect(rows).toHaveCount(7);
    await expect(cellsOf(rows.nth(1))).toHaveText(['1', 'half', '2n', '1']);
    await select(page, 'Function').selectOption('All calls, in order');
    await expectAccessible(page);
    await select(page, 'Function').selectOption('mean');
  });

  await test.step('a failure shows at its step, and a long trace is cut', async () => {
    await setScript(
      page,
      `${FUNCTIONS}SELECT mean(n) FROM range(900) t(n);\nSELECT mean(1 - n) FROM range(3) t(n)`,
    );
    await pressAndWait(page, 'Trace the statement at the cursor');
    await expect(select(page, 'Traced statement').getByRole('option')).toHaveCount(1);
    await expect(steps.last()).toHaveAccessibleName(/^Step 4: accumulate -1 fails: .*below zero/);
    await expect(page.getByRole('alert').filter({ hasText: 'Failed at line 17' })).toBeVisible();
    await expectAccessible(page);
    await editorInput(page).press('ArrowUp');
    await pressAndWait(page, 'Trace the statement at the cursor');
    await expect(page.getByText('The trace was cut after 500 calls')).toBeVisible();
  });
});

test('a profile counts calls under the settings, and functions are compared', async ({ page }) => {
  const script = `${FUNCTIONS}SELECT sum(half(nullif(n, 9))) FROM range(1000) t(n)`;
  await page.goto('./');
  await run(page, script);
  await expect(resultCells(page)).toHaveText(['249745.5']);

  await test.step('settings are checked and kept, and change no result', async () => {
    await button(page, 'Settings').click();
    await setting(page, 'Batch size').fill('2049');
    await setting(page, 'Statement timeout').fill('1,5');
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText([/above 0/, /from 1 to 2,048/]);
    await expectAccessible(page);
    await setting(page, 'Statement timeout').clear();
    await setting(page, 'Batch size').fill('100');
    await setting(page, 'Concurrency').fill('1');
    await button(page, 'Save').click();
    await page.reload();
    await run(page, script);
    await expect(resultCells(page)).toHaveText(['249745.5']);
  });

  await tab(page, 'Profile').click();
  await pressAndWait(page, 'Profile the file');
  const rows = page
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: 'half', exact: true }) });
  await expect(rows).toHaveCount(2);
  expect((await cellsOf(rows.last()).allTextContents()).slice(0, 5)).toEqual(['999', '10', '1', '0', '0']);
  await expect(rows.last().getByRole('img')).toHaveAccessibleName(/^\d+% in your code$/);
  await expectAccessible(page);

  const comparison = page.getByRole('region', { name: 'Comparison' });
  await test.step('Compare', async () => {
    await button(page, 'Compare functions').click();
    for (const name of ['half JavaScript', 'half_sql SQL'])
      await page.getByRole('checkbox', { name }).check();
    await expect(page.getByRole('checkbox', { name: 'mean' })).toBeDisabled();
    await page.getByRole('textbox', { name: 'Rows', exact: true }).fill('2,000');
    await pressAndWait(page, 'Compare');
    await expect(comparison.getByRole('rowheader')).toHaveCount(2);
    await expect(comparison).toContainText(/this browser, not the warehouse.*2,000 rows.*The answers agree/);

    await page.getByRole('checkbox', { name: 'half_down' }).check();
    await page.getByRole('textbox', { name: 'Rows', exact: true }).fill('5,000,000');
    await button(page, 'Compare').click();
    await button(page, 'Stop').click();
    await expect(comparison).toContainText(/Stopped/);

    await addFile(page, 'sizes.csv', 'name,n\na,2\nb,3\n');
    await select(page, 'Data').selectOption('sizes.csv');
    await expect(select(page, 'n')).toHaveValue('n');
    await pressAndWait(page, 'Compare');
    await expect(comparison).toContainText(
      'The answers differ on 1 row. For (3), half gives 1.5 and half_down gives 1.',
    );
    await expectAccessible(page);
  });
});

test('the timeout ends a loop', async ({ page }) => {
  await page.goto('./');
  await setScript(
    page,
    'CREATE FUNCTION spin() RETURNS INTEGER LANGUAGE javascript AS $$ export function spin() { for (;;); } $$;\nSELECT spin()',
  );
  await button(page, 'Settings').click();
  await setting(page, 'Statement timeout').fill('2');
  await button(page, 'Save').click();
  await run(page);
  await expect(page.getByRole('alert').filter({ hasText: 'timeout of 2 s' })).toContainText('line 2');
});
