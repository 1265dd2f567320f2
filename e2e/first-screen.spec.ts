import { addFile, expect, resultCells, run, test } from './support/app.ts';
import { fileRow } from './support/workspace.ts';

test('a newcomer runs the example, then a function in each language over a CSV file', async ({ page }) => {
  await page.goto('./');
  await run(page);
  await expect(resultCells(page).nth(1)).toHaveText('creme-brulee-in-10-minutes');

  await addFile(page, 'rooms.csv', 'name,width\r\nsmall hall,3\r\nloft,12\r\n');
  await addFile(
    page,
    'square.wat',
    '(module (func (export "square") (param i32) (result i32) (i32.mul (local.get 0) (local.get 0))))',
  );
  await expect(fileRow(page, 'square.wat')).toBeVisible();
  await fileRow(page, 'main.sql').click();
  await run(
    page,
    `CREATE FUNCTION fence(width INTEGER) RETURNS INTEGER AS $$ 4 * width $$;
CREATE FUNCTION shout(s VARCHAR) RETURNS VARCHAR LANGUAGE javascript AS $$
export const shout = (s) => s.toUpperCase() + '!';
$$;
CREATE FUNCTION words(s VARCHAR) RETURNS INTEGER LANGUAGE python AS $$
def words(s):
    return len(s.split())
$$;
CREATE FUNCTION square(n INTEGER) RETURNS INTEGER LANGUAGE wasm AS 'square.wat';
SELECT fence(width), shout(name), words(name), square(width) FROM 'rooms.csv';`,
  );
  await expect(resultCells(page)).toHaveText(['12', 'SMALL HALL!', '2', '9', '48', 'LOFT!', '1', '144']);
});
