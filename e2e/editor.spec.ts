import {
  addFile,
  editorInput,
  editorText,
  expect,
  resultCells,
  run,
  setScript,
  test,
} from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { clickOn, find, press, underlined } from './support/editor.ts';

import { expectSaved, fileRow } from './support/workspace.ts';

const tab = (page, name) => page.getByRole('tablist', { name: 'Open files' }).getByRole('tab', { name });

async function openNewFile(page, name, content) {
  await addFile(page, name, content);
  await fileRow(page, name).click();
  await expect(tab(page, name)).toHaveAttribute('aria-selected', 'true');
}

async function show(page, text) {
  await setScript(page, text);
  await expect.poll(() => editorText(page)).toBe(text);
}

test('editing: highlighting, tabs, formatting and the keyboard', async ({ page, context, baseURL }) => {
  const outside = [];
  page.on(
    'request',
    (request) =>
      /^https?:/.test(request.url()) && !request.url().startsWith(baseURL) && outside.push(request.url()),
  );
  // All of this works while DuckDB is still on its way.
  await context.route('**/duckdb.wasm', () => {});
  await page.goto('./');

  await test.step('bodies are highlighted and checked in their own language', async () => {
    await show(
      page,
      `CREATE FUNCTION a() RETURNS INTEGER LANGUAGE python AS $py$
  def a(): # it's $$
    return 1 2
$py$;
CREATE FUNCTION b() RETURNS INTEGER AS $$
export const b = () => null null; // late
$$ LANGUAGE javascript;
SELECT plain, $$ while $$;`,
    );
    const colour = async (text) => (await find(page, text)).color;
    await expect.poll(() => colour('SELECT')).not.toBe(await colour('plain'));
    for (const keyword of ['def a', 'const'])
      await expect.poll(() => colour(keyword)).toBe(await colour('SELECT'));
    expect(await colour('late')).toBe(await colour("it's"));
    expect(await colour('while')).not.toBe(await colour('SELECT'));
    await expect.poll(() => underlined(page)).toEqual(['2', 'null']);
  });

  await test.step('formatting is one step to undo', async () => {
    const messy = 'select  a+1,f( b ) from t;\n-- test: f(1)=2';
    await show(page, messy);
    await press(page, 'Shift+Alt+F');
    await expect.poll(() => editorText(page)).toBe('select a + 1, f(b) from t;\n-- test: f(1)=2');
    await press(page, 'ControlOrMeta+z');
    await expect.poll(() => editorText(page)).toBe(messy);
  });

  await test.step('each file keeps its cursor and its undo stack', async () => {
    await show(page, 'one three');
    await press(page, 'Home', 'ArrowRight', 'ArrowRight', 'ArrowRight');
    await openNewFile(page, 'broken.py', 'x = = 1\n');
    await expect.poll(() => underlined(page)).toEqual(['=']);
    await expectAccessible(page);
    await tab(page, 'broken.py').press('Home');
    await expect(tab(page, 'main.sql')).toBeFocused();
    await press(page, ',');
    await expect.poll(() => editorText(page)).toBe('one, three');
    await press(page, 'ControlOrMeta+z', 'ControlOrMeta+z');
    await expect.poll(() => editorText(page)).toBe('');
    await tab(page, 'main.sql').press('End');
    await page.keyboard.press('Delete');
    await expect(tab(page, 'broken.py')).toHaveCount(0);
  });

  await test.step('a change from another tab arrives without moving the cursor', async () => {
    await show(page, 'first\nlast');
    await press(page, 'Home');
    await expectSaved(page);
    const other = await context.newPage();
    await other.goto('./');
    await expect.poll(() => editorText(other)).toBe('first\nlast');
    await press(other, 'ControlOrMeta+Home', '1', 'Enter');
    await expect.poll(() => editorText(page)).toBe('1\nfirst\nlast');
    await other.close();
    await press(page, '2');
    await expect.poll(() => editorText(page)).toBe('1\nfirst\n2last');
  });

  await test.step('a template goes after the statement at the cursor, and the cursor after it', async () => {
    await show(page, 'SELECT 1;\nSELECT 2;');
    await press(page, 'ControlOrMeta+Home', 'ArrowRight');
    await page.getByRole('button', { name: 'New function' }).click();
    await page.getByRole('menuitem').first().click();
    await expect(editorInput(page)).toBeFocused();
    await page.keyboard.type('!');
    await expect.poll(() => editorText(page)).toMatch(/^SELECT 1;\n\nCREATE FUNCTION .*;!\nSELECT 2;$/s);
  });

  await test.step('Tab indents, and leaves after Escape', async () => {
    await press(page, 'Tab');
    await expect(editorInput(page)).toBeFocused();
    await press(page, 'Escape', 'Tab');
    await expect(editorInput(page)).not.toBeFocused();
  });
  expect(outside).toEqual([]);
});

test('running parts of files, and marking what failed', async ({ page }) => {
  await page.goto('./');
  await show(
    page,
    `CREATE FUNCTION twice(x INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$
export const twice = (x) => x > 0 ? 2 * x : boom();
$$;
SELECT twice(1) + 100;
SELECT twice(21);`,
  );
  await press(page, 'ControlOrMeta+Enter');
  await expect(resultCells(page)).toHaveText(['42']);

  await clickOn(page, '100', { button: 'right' });
  await expect(page.locator('.monaco-menu-container .monaco-scrollable-element').first()).toHaveCSS(
    'background-color',
    'rgb(255, 255, 255)',
  );
  // The menu ignores a click that comes straight after it opens.
  await page.getByRole('menuitem', { name: /Run Statement/ }).hover();
  await page.keyboard.press('Enter');
  await expect(resultCells(page)).toHaveText(['102']);
  await press(page, 'End', ...Array(7).fill('ArrowLeft'), 'Shift+Home', 'ControlOrMeta+Shift+Enter');
  await expect(resultCells(page)).toHaveText(['2']);

  await test.step('a failure is underlined in the file that it is in, until that text is edited', async () => {
    await openNewFile(
      page,
      'windows.sql',
      "\uFEFFSELECT 'é';\r\n\r\n\r\nSELECT 'b';\nSELECT twice(0);\r\nSELECT 'c';",
    );
    await clickOn(page, "'b'");
    await press(page, 'ControlOrMeta+Shift+Enter');
    await expect(resultCells(page)).toHaveText(['b']);
    await run(page);
    await tab(page, 'main.sql').click();
    await expect.poll(() => underlined(page)).toEqual([expect.stringContaining('boom')]);
    await press(page, 'ControlOrMeta+Home', 'Enter');
    await expect.poll(() => underlined(page)).toEqual([expect.stringContaining('boom')]);
    await expect(page.locator('.mark-fail')).toHaveCount(1);
    await clickOn(page, 'oom');
    await press(page, 'Delete');
    await expect.poll(() => underlined(page)).toEqual([]);
  });

  await openNewFile(page, 'hello.js', 'console.log("six times seven is", 6 * 7);');
  await press(page, 'ControlOrMeta+Enter');
  await page.getByRole('tab', { name: /^Log/ }).click();
  await expect(page.getByText('six times seven is 42')).toBeVisible();
});

test('the language worker answers while the engine is blocked', async ({ page }) => {
  await page.goto('./');
  await openNewFile(
    page,
    'lib.sql',
    `-- Helpers\nCREATE FUNCTION tax(price DOUBLE, rate DOUBLE) RETURNS DOUBLE COMMENT = 'Adds <b>tax</b> *here*.' AS $$ price * rate $$;`,
  );
  await tab(page, 'main.sql').click();
  await setScript(
    page,
    'CREATE FUNCTION spin() RETURNS INTEGER LANGUAGE javascript AS $$ await new Promise(() => {}); $$;',
  );
  await press(page, 'ControlOrMeta+Enter');
  await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeEnabled();

  const head = '-- include: lib.sql\nCREATE TABLE sales (item VARCHAR, amount DOUBLE);\n';
  await show(page, `${head}SELECT amonut FROM sales s`);
  await expect.poll(() => underlined(page)).toEqual(['amonut']);

  await show(page, `${head}SELECT  FROM sales s`);
  await press(page, 'Home', ...Array(7).fill('ArrowRight'));
  const suggestions = page.locator('.suggest-widget.visible .monaco-list-row');
  await page.keyboard.type('am');
  await expect(suggestions.first()).toContainText('amount');
  await press(page, 'Enter');
  await expect.poll(() => editorText(page)).toMatch(/SELECT am\n *FROM/);
  await show(page, `${head}SELECT  FROM sales s`);
  await press(page, 'Home', ...Array(7).fill('ArrowRight'));
  await page.keyboard.type('tax');
  await expect(suggestions.first()).toContainText('tax(price DOUBLE, rate DOUBLE) → DOUBLE');
  await press(page, 'Tab');
  const activeParameter = page.locator('.parameter-hints-widget .parameter.active');
  await expect(activeParameter).toHaveText('price DOUBLE');
  await page.keyboard.type('2, s.');
  await expect(activeParameter).toHaveText('rate DOUBLE');
  await expect(suggestions).toHaveText([/item.*VARCHAR/, /amount.*DOUBLE/]);

  await press(page, 'ArrowDown', 'Enter', 'Escape');
  await expect.poll(() => editorText(page)).toBe(`${head}SELECT tax(2, s.amount) FROM sales s`);
  await expect.poll(() => underlined(page)).toEqual([]);

  const { x, y } = await find(page, 'ax(2');
  await page.mouse.move(x, y, { steps: 2 });
  await expect(page.locator('.monaco-hover:visible')).toContainText(
    /→\sDOUBLE.*Adds <b>tax<\/b> \*here\*\./s,
  );

  await clickOn(page, 'ax(2');
  await press(page, 'F12');
  await expect(tab(page, 'lib.sql')).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.type('_');
  await expect.poll(() => editorText(page)).toContain('FUNCTION _tax(');
  await page.getByRole('button', { name: 'Stop', exact: true }).click();

  await test.step('a statement that never finishes binding is given up on', async () => {
    const slow = "SELECT * FROM range(levenshtein(repeat('a', 2000000), repeat('b', 2000000)));";
    await show(page, `${slow}\nSELECT after_it;`);
    await expect.poll(() => underlined(page), { timeout: 60_000 }).toEqual(['after_it']);
  });
});
