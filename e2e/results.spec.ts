import { readFile } from 'node:fs/promises';
import { parquetReadObjects } from 'hyparquet';
import { expect, resultCells, run, setScript, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const gridOf = (page) => page.getByRole('grid', { name: 'Results' });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const header = (page, name) => gridOf(page).getByRole('columnheader', { name });
const cell = (page, row, column) =>
  gridOf(page).locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`);
const column = (page, column) => gridOf(page).locator(`[role=gridcell][aria-colindex="${column + 1}"]`);
const clipboard = (page) => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));

async function chooseExport(page, format) {
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: format }).click();
}

async function exported(page, format) {
  const [download] = await Promise.all([page.waitForEvent('download'), chooseExport(page, format)]);
  return readFile(await download.path());
}

test('each statement has a result, and a failure leads to its place', async ({ page }) => {
  await page.goto('./');
  await run(
    page,
    'CREATE TABLE t (n INTEGER);\nFROM t;\nSELECT 42 AS answer;\nINSERT INTO t VALUES (1);\nDROP TABLE t;',
  );
  await page.getByRole('button', { name: /^Statement \d of 5/ }).click();
  await expect(page.getByRole('listbox', { name: 'Statements' }).getByRole('option')).toHaveCount(5);
  await expectAccessible(page);
  await page.getByRole('option', { name: /Line 3.*1 row.*ms/ }).click();
  await expect(resultCells(page)).toHaveText(['42']);
  await button(page, 'Previous statement').click();
  await expect(page.getByText('No rows', { exact: true })).toBeVisible();
  await expect(header(page, 'n INTEGER')).toBeVisible();
  await expectAccessible(page);

  await test.step('a long script lists only the statements in view', async () => {
    await run(page, Array.from({ length: 80 }, (_, index) => `SELECT ${index + 1};`).join('\n'));
    await expect(resultCells(page)).toHaveText(['80']);
    await page.getByRole('button', { name: /^Statement 80 of 80/ }).click();
    const options = page.getByRole('listbox', { name: 'Statements' }).getByRole('option');
    await expect(options.last()).toBeInViewport();
    expect(await options.count()).toBeLessThan(50);
    for (const key of ['Home', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await expect(resultCells(page)).toHaveText(['2']);
  });

  await test.step('a traceback', async () => {
    await run(
      page,
      `CREATE FUNCTION f(n INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$
export function f(n) {
  throw new Error('<b>bad</b> ' + n);
}
$$;
SELECT f(7);`,
    );
    const alert = page.getByRole('alert').filter({ hasText: '<b>bad</b> 7' });
    await expectAccessible(page);
    await alert.getByRole('button', { name: /line 3$/ }).click();
    await expect(page.locator('.monaco-editor .active-line-number')).toHaveText('3');
  });

  await test.step('a stopped run keeps its earlier results', async () => {
    await setScript(
      page,
      `CREATE FUNCTION spin() RETURNS INTEGER LANGUAGE javascript AS $$ export function spin() { for (;;); } $$;
SELECT 'before';
SELECT spin();`,
    );
    await button(page, 'Run').click();
    await expect(resultCells(page)).toHaveText(['before']);
    await expect(page.getByText(/^Running for \d+ s$/)).toBeVisible();
    await button(page, 'Stop').click();
    await expect(page.getByRole('alert').filter({ hasText: 'still there' })).toBeVisible();
    await button(page, 'Previous statement').click();
    await expect(resultCells(page)).toHaveText(['before']);
  });
});

test('the grid shows, copies, arranges, inspects and exports exact values', async ({ page }) => {
  await page.goto('./');
  await run(
    page,
    `FROM (VALUES
  (9007199254740993, 'NULL', {'tags': ['a', 'b'], 'blob': 'hi'::BLOB}),
  (-5, NULL, NULL),
  (NULL, '', NULL),
  (9007199254740992, '=1+1', NULL),
  (10, ' é' || chr(10) || 'x ', NULL)) t(n, "@text", nested)`,
  );
  const grid = gridOf(page);
  expect(await column(page, 2).allTextContents()).toEqual(['NULL', 'NULL', '', '=1+1', ' é\nx ']);
  await expect(column(page, 2).getByTitle('No value')).toHaveCount(1);
  await expect(cell(page, 5, 2).locator('[data-mark]')).toHaveCount(3);
  await expect(cell(page, 1, 1)).toHaveCSS('text-align', 'right');

  await test.step('select and copy', async () => {
    await cell(page, 2, 1).dragTo(cell(page, 4, 2));
    await expect(grid.getByRole('gridcell', { selected: true })).toHaveCount(6);
    await page.keyboard.press('ControlOrMeta+c');
    await clipboard(page).toBe("-5\t\n\t\n9007199254740992\t'=1+1");
    for (const key of ['ArrowUp', 'Shift+ArrowDown']) await page.keyboard.press(key);
    await cell(page, 4, 2).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Copy with headers' }).click();
    await clipboard(page).toBe("'@text\n\n'=1+1");
  });

  await test.step('inspect', async () => {
    await cell(page, 1, 3).dblclick();
    const inspector = page.getByRole('region', { name: 'Value inspector' });
    await inspector.getByText('tags', { exact: true }).click();
    await inspector.getByRole('button', { name: 'Copy 2' }).press('Enter');
    await clipboard(page).toBe('b');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(inspector).toBeHidden();
    await expect(grid).toBeFocused();
  });

  await test.step('resize', async () => {
    const width = async () => (await cell(page, 1, 1).boundingBox()).width;
    const fitted = await width();
    const { x, y } = await header(page, 'n BIGINT').boundingBox();
    await page.mouse.move(x + fitted - 2, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + fitted + 98, y + 10);
    await page.mouse.up();
    await expect.poll(width).toBe(fitted + 100);
    await page.keyboard.press('Alt+ArrowRight');
    await expect.poll(width).toBe(fitted + 124);
    await page.keyboard.press('Alt+ArrowUp');
    await expect.poll(width).toBe(fitted);
  });

  await test.step('sort, search and filter', async () => {
    await header(page, 'n BIGINT').click();
    await expect(column(page, 1)).toHaveText(['-5', '10', '9007199254740992', '9007199254740993', 'NULL']);
    await page.keyboard.press('Enter');
    await expect(column(page, 1)).toHaveText(['9007199254740993', '9007199254740992', '10', '-5', 'NULL']);
    await page.getByRole('searchbox', { name: 'Search the rows' }).fill('nowhere');
    await button(page, 'Show all rows').click();
    await cell(page, 1, 1).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Filter this column' }).click();
    await expect(page.getByLabel('Value', { exact: true })).toBeFocused();
    await page.keyboard.type('ten\n');
    await expect(page.getByText('Enter a number')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Condition').selectOption('<');
    await page.getByLabel('Value', { exact: true }).fill('9007199254740993');
    await button(page, 'Apply').click();
    await expect(page.getByText('3 of 5 rows')).toBeVisible();
  });

  await test.step('export what is on show', async () => {
    expect(String(await exported(page, 'CSV'))).toBe(
      `\ufeffn,'@text,nested\r\n9007199254740992,'=1+1,\r\n10," é\nx ",\r\n-5,,\r\n`,
    );
    expect(JSON.parse(await exported(page, 'JSON'))[1]).toEqual({ n: 10, '@text': ' é\nx ', nested: null });
    expect(String(await exported(page, 'Markdown'))).toContain('| -5 | *NULL* | *NULL* |');
    const rows = await parquetReadObjects({ file: new Uint8Array(await exported(page, 'Parquet')).buffer });
    expect(rows.map(({ n }) => n)).toEqual([9007199254740992n, 10n, -5n]);
    await run(page, 'SELECT INTERVAL (-1) DAY AS gap');
    await chooseExport(page, 'Parquet');
    await expect(
      page.getByRole('alert').filter({ hasText: 'In row 1 of gap, Parquet cannot hold' }),
    ).toBeVisible();
  });
});

test('large results scroll to their ends, and charts say what they leave out', async ({ page }) => {
  await page.goto('./');
  const grid = gridOf(page);
  await run(page, 'SELECT range + 1 AS n, range % 1000 AS m FROM range(1_000_000)');
  await expect(grid).toHaveAttribute('aria-rowcount', '1000001');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(cell(page, 1_000_000, 1)).toHaveText('1000000');
  await expect(cell(page, 1_000_000, 1)).toBeInViewport({ ratio: 0.9 });
  expect(await resultCells(page).count()).toBeLessThan(200);

  await test.step('a wheel skips no rows, although the scrollbar is scaled', async () => {
    await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
    await expect(cell(page, 500_010, 1)).toBeAttached();
    const top = async () => (await cell(page, 500_010, 1).boundingBox()).y;
    const before = await top();
    await grid.hover();
    await page.mouse.wheel(0, 52);
    await expect.poll(top).toBe(before - 52);
  });

  await header(page, 'm BIGINT').click();
  await expect(cell(page, 2, 1)).toHaveText('1001');

  await test.step('charts', async () => {
    await button(page, 'Chart').click();
    await expect(page.getByRole('img', { name: 'A scatter chart of m by n' }).locator('circle')).toHaveCount(
      5000,
    );
    await expect(page.getByText('A sample of 5,000 points from 1,000,000 rows')).toBeVisible();
    await page.getByLabel('Kind of chart').selectOption('Histogram');
    await expect(
      page.getByRole('img', { name: 'A histogram chart of rows by m' }).locator('rect'),
    ).toHaveCount(20);
    await run(page, "FROM (VALUES ('<img src=x>', 1), ('b', 2), ('b', 3)) t(name, n)");
    const bars = page.getByRole('img', { name: 'A bar chart of sum of n by name' });
    await expect(bars.locator('rect')).toHaveCount(2);
    await expect(bars).toContainText('<img src=x>');
    await expectAccessible(page);
    await button(page, 'Chart').click();
  });

  await test.step('the most rows that a result may have', async () => {
    await run(page, 'SELECT (range + 1)::INTEGER AS n FROM range(5_000_000)');
    await grid.press('ControlOrMeta+End');
    await expect(cell(page, 5_000_000, 1)).toHaveText('5000000');
    await expect(cell(page, 5_000_000, 1)).toBeInViewport({ ratio: 0.9 });
  });

  await test.step('many columns', async () => {
    await run(page, `SELECT ${Array.from({ length: 400 }, (_, index) => index + 1)}`);
    await grid.press('End');
    await expect(cell(page, 1, 400)).toHaveText('400');
    await expect(cell(page, 1, 400)).toBeInViewport({ ratio: 0.9 });
    expect(await resultCells(page).count()).toBeLessThan(50);
  });
});
