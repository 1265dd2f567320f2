import { addFile, editorText, expect, resultCells, run, setScript, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { button, command, runsEnded, tab } from './support/shell.ts';

const MAIN = `CREATE SCHEMA util;
CREATE FUNCTION util.greet(name VARCHAR, mark VARCHAR DEFAULT '!') RETURNS VARCHAR
COMMENT = 'Says hello.' LANGUAGE javascript AS $$
export function greet(name, mark) {
  console.warn('<b>greeting</b>');
  while (name === 'forever');
  return \`Hello, \${name ?? 'nobody'}\${mark}\`;
}
$$;
CREATE AGGREGATE FUNCTION total(x INTEGER) RETURNS INTEGER LANGUAGE javascript AS $$
export const create_state = () => 0, accumulate = (a, b) => a + b, merge = accumulate, finish = (a) => a;
$$;
CREATE TABLE pets AS SELECT 'cat' AS kind, 4 AS legs;
SELECT util.greet(kind) FROM pets;`;

test('functions and tables can be explored, called and rebuilt', async ({ page, context }) => {
  test.slow();
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./');
  const open = async (path, text) => {
    await command(page, path);
    await expect.poll(() => editorText(page)).toContain(text);
  };
  await run(page, MAIN);
  await addFile(page, 'a-view.sql', 'CREATE VIEW legs AS SELECT total(legs) AS n FROM pets;');
  await addFile(page, 'never.sql', 'CREATE TABLE never_run (x INTEGER);');
  await addFile(page, 'hello.js', "console.log('from a file', 1 + 1);");
  await expect(page.getByRole('tabpanel', { name: 'Files' })).toContainText('hello.js');

  await test.step('the log and the compiled SQL', async () => {
    await expect(tab(page, 'Log')).toHaveText('Log1');
    await tab(page, 'Log').click();
    await expect(page.getByRole('log')).toContainText('<b>greeting</b>');
    await expect(page.getByRole('log').getByRole('img', { name: 'Warning' })).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Clear the log').click();
    await expect(tab(page, 'Log')).toHaveText('Log');
    await tab(page, 'Compiled SQL').click();
    await button(page, 'Copy this statement').last().click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^SELECT .+FROM pets/s);

    await open('hello.js', 'from a file');
    await run(page);
    await expect(page.getByRole('log')).toContainText('from a file 2');
    await open('a-view.sql', 'CREATE VIEW');
    await run(page);
  });

  const functions = page.getByRole('tabpanel', { name: 'Functions' });
  const form = page.getByRole('form', { name: /^Call/ });
  const call = async (expected) => {
    await button(form, 'Call').click();
    await expect(resultCells(page)).toHaveText([expected]);
  };

  await test.step('a function opens to its details, callers and a form', async () => {
    await tab(page, 'Functions').click();
    await functions.getByRole('searchbox').fill('hello');
    await expect(functions.getByRole('button')).toHaveText(['util', /^greet\(VARCHAR, VARCHAR\)/]);
    await functions.getByRole('button', { name: /^greet/ }).click();
    await button(functions, 'main.sql').click();
    await expect.poll(() => editorText(page)).toContain('FUNCTION util.greet');

    await form.getByRole('textbox', { name: 'name' }).fill("it's'); --");
    await call("Hello, it's'); --!");
    await button(form, 'NULL for name').click();
    await form.getByRole('textbox', { name: 'mark' }).fill('?');
    await call('Hello, nobody?');
    await tab(page, 'Compiled SQL').click();
    await expectAccessible(page);

    await functions.getByRole('searchbox').fill('');
    await functions.getByRole('button', { name: /^total/ }).click();
    await button(form, 'Add a row').click();
    await form.getByRole('textbox').first().fill('40');
    await form.getByRole('textbox').last().fill('1.5');
    await expect(form.locator('input:invalid')).toHaveValue('1.5');
    await form.getByRole('textbox').last().fill('2');
    await call('42');
    await functions.getByRole('button', { name: /^a-view.sql, line 1/ }).click();
    await expect.poll(() => editorText(page)).toContain('CREATE VIEW');
  });

  const tables = page.getByRole('tabpanel', { name: 'Tables' });
  const expectTables = () => expect(tables.getByRole('button')).toHaveText(['main', /^legs/, 'pets']);

  await test.step('Stop ends an endless loop, and Rebuild does not repeat it', async () => {
    await open('main.sql', 'CREATE SCHEMA');
    await setScript(page, `${MAIN}\nSELECT util.greet('forever');`);
    await button(page, 'Run').click();
    await expect(resultCells(page)).toHaveText(['Hello, cat!']);
    await button(page, 'Stop').click();
    await expect(page.getByRole('alert').filter({ hasText: 'Stopped' })).toBeVisible();
    await command(page, 'Reset the database');
    await tab(page, 'Tables').click();
    await button(tables, 'Rebuild').click();
    await expectTables();
  });

  await test.step('Rebuild is offered when Stop has to restart DuckDB', async () => {
    await setScript(
      page,
      `${MAIN}\nSELECT levenshtein(repeat(util.greet('a'), 50000), repeat('b', 500000));`,
    );
    await button(page, 'Run').click();
    // The second entry comes from within the statement that DuckDB cannot leave.
    await expect(tab(page, 'Log')).toHaveText('Log2');
    await button(page, 'Stop').click();
    await expect(tables).toContainText('No tables yet');
    await button(page.getByRole('alert').filter({ hasText: 'restarted' }), 'Rebuild').click();
    await expectTables();
  });

  await test.step('after a reload, Rebuild runs what had been run, in an order that works', async () => {
    await open('never.sql', 'never_run');
    await addFile(page, 'late.sql', "CREATE FUNCTION animal() RETURNS VARCHAR AS $$ 'dog' $$;");
    await open('late.sql', 'animal');
    await run(page);
    await open('main.sql', 'CREATE SCHEMA');
    await run(page, MAIN.replace("'cat'", 'animal()'));
    await expect(page.getByRole('contentinfo')).toContainText('Saved');
    await page.reload();
    await tab(page, 'Tables').click();
    await expect(page.getByRole('list', { name: 'Engines' })).toContainText('DuckDB ready');
    expect(await runsEnded(page)).toBe(0);
    await button(tables, 'Rebuild').click();
    await expectTables();
    await expect(page.getByRole('tabpanel', { name: 'Results' }).getByRole('alert')).toBeHidden();

    await button(tables, 'pets').click();
    await expect(tables.getByRole('term')).toHaveText(['kind', 'legs']);
    await expect(tables.getByRole('definition')).toHaveText(['VARCHAR', 'INTEGER']);
    await tables.getByRole('button', { name: /^Preview/ }).click();
    await expect(resultCells(page)).toHaveText(['dog', '4']);
    await expectAccessible(page);
  });
});
