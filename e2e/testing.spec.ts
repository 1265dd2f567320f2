import { addFile, editorText, expect, resultCells, run, setScript, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { fileRow, newWorkspace } from './support/workspace.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Does something that occupies the engine, and waits for it to end. */
async function finish(page, action) {
  const root = page.locator('[data-runs-ended]');
  const before = await root.getAttribute('data-runs-ended');
  await action();
  await expect(root).not.toHaveAttribute('data-runs-ended', before, { timeout: 90_000 });
}

const press = (page, name) => finish(page, () => button(page, name).click());

const WORDS = `CREATE FUNCTION words(s VARCHAR) RETURNS VARCHAR[] LANGUAGE javascript AS $$
export function words(s) { console.log(s); while (s === 'spin'); return s.split(' '); }
$$;
-- test: words('a b') = ['a', 'b']
-- test: words('a,<b>') = ['a', '<b>']
-- test: word(NULL) FAILS 'word'
CREATE TABLE kept AS SELECT 7 AS n;
SELECT n, words('x y') AS w FROM kept;`;

test('tests run, repeat, stop, and leave the database alone when they need their own', async ({ page }) => {
  await page.goto('/');
  const pane = page.getByRole('tabpanel', { name: /^Tests/ });
  await run(page, WORDS);
  await press(page, 'Expect this result');
  await expect.poll(() => editorText(page)).toContain('-- test: (SELECT list(result)');

  await press(page, 'Test');
  await expect(page.getByRole('alert').filter({ hasText: /\w/ })).toHaveText('2 failed, 2 passed');
  await expect(pane.getByRole('cell')).toHaveText(["['a', '<b>']", "['a,<b>']"]);
  await expect(pane.locator('mark').first()).toBeVisible();
  await expect(pane).toContainText('Did you mean words?');
  await expect(page.locator('.mark-fail')).toHaveCount(2);
  await expect(page.locator('.mark-pass')).toHaveCount(2);
  await expectAccessible(page);

  // Each call prints a line, so the log's count tells which tests ran.
  await press(page, 'Repeat line 4');
  await expect(page.getByRole('tab', { name: /^Log/ })).toHaveText('Log2');
  const mended = WORDS.replace("' '", '/[ ,]/').replace("word(NULL) FAILS 'word'", 'words(NULL) FAILS');
  await setScript(page, mended);
  await press(page, 'Repeat failed');
  await expect(page.getByRole('tab', { name: /^Log/ })).toHaveText('Log3');
  await expect(pane.getByRole('status').first()).toHaveText('3 passed');

  await pane.getByLabel('Repeat on edit').check();
  await setScript(page, `${mended}\n-- test: words('spin') IS NULL\n-- test: true`);
  await expect(pane.getByRole('listitem')).toHaveCount(3);
  await expect(page.getByRole('tab', { name: /^Log/ })).toHaveText('Log5');
  await press(page, 'Stop');
  await expect(pane.getByRole('status').first()).toHaveText('3 passed, 2 skipped');
  await pane.getByLabel('Repeat on edit').uncheck();

  await setScript(page, mended);
  await addFile(
    page,
    'cases.slt',
    'statement ok\nCREATE TABLE kept AS SELECT 1\n\nquery I\nFROM kept\n----\n1\n',
  );
  await fileRow(page, 'cases.slt').click();
  await press(page, 'Run');
  await expect(pane.getByRole('status').first()).toHaveText('2 passed');
  await expect(pane).toContainText('Your tables and functions are untouched');
  await press(page, 'All files');
  await expect(pane.getByRole('heading')).toHaveText(['cases.slt 2 passed', 'main.sql 3 passed']);
  await addFile(page, 'look.sql', '');
  await fileRow(page, 'look.sql').click();
  await run(page, 'FROM kept');
  await expect(resultCells(page)).toHaveText(['7']);

  await page.getByRole('tab', { name: /^Tests/ }).click();
  await pane.getByLabel('Repeat on edit').check();
  await newWorkspace(page, 'Another');
  await expect(pane.getByLabel('Repeat on edit')).not.toBeChecked();
  await expect(pane).toContainText('Nothing has been tested yet');
});

const FUNCTIONS = `CREATE FUNCTION shout(s VARCHAR) RETURNS VARCHAR LANGUAGE javascript AS $$
export const shout = (s) => s.toUpperCase();
$$;
CREATE FUNCTION shout_sql(s VARCHAR) RETURNS VARCHAR AS $$ upper(s) $$;
CREATE AGGREGATE FUNCTION total(x INTEGER) RETURNS BIGINT LANGUAGE javascript STRICT AS $$
export const create_state = () => 0, finish = (s) => s, accumulate = (s, x) => s + x, merge = Math.max;
$$;`;

test('checks find bugs, keep them as tests, and follow edits', async ({ page }) => {
  await page.goto('/');
  const pane = page.getByRole('tabpanel', { name: 'Checks' });
  await run(page, FUNCTIONS);
  await page.getByRole('tab', { name: /^Functions/ }).click();
  await page.getByRole('button', { name: /^shout\b/ }).click();
  await press(page, 'Check for bugs');
  await expect(pane).toContainText('1 likely bug');
  await expect(pane.getByRole('row', { name: /shout\(NULL\)/ })).toContainText('TypeError');
  await expect(pane.getByRole('row', { name: /shout\('abc'\)/ })).toContainText("'ABC'");
  await button(page, 'Keep as a test').click();
  await expect.poll(() => editorText(page)).toContain('$$;\n\n-- test: shout(NULL::VARCHAR) IS HANDLED');
  await expectAccessible(page);

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Check total');
  await finish(page, () => page.getByRole('option', { name: /Check total/ }).click());
  await expect(pane.getByRole('columnheader', { name: /^merge\(/ })).toBeVisible();
  await button(page, 'Keep as a test').click();
  await expect.poll(() => editorText(page)).toContain('SURVIVES MERGE');
  await press(page, 'Test');
  await expect(page.getByRole('alert').filter({ hasText: /\w/ })).toHaveText('2 failed');

  await setScript(page, FUNCTIONS.replace('s.toUpperCase()', 's && s.toUpperCase()'));
  await page.getByRole('tab', { name: 'Checks' }).click();
  await pane.getByLabel('Function', { exact: true }).selectOption({ label: 'shout(s VARCHAR)' });
  await press(page, 'Check');
  await expect(pane).toContainText('No crash');
  await pane.getByLabel('Compare with').selectOption({ index: 1 });
  await press(page, 'Check');
  await expect(pane.getByRole('cell')).toHaveText(["'SS'", "'ẞ'"]);
});
