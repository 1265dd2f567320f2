import { wheel } from '../test/support/package-index.ts';
import { addFile, expect, resultCells, run, test } from './support/app.ts';

test('Python runs in the browser with a wheel and asyncio, and survives a crash', async ({ page }) => {
  await page.goto('./');
  const { filename, bytes } = wheel('tint', '1.0');
  const create = `CREATE FUNCTION f(crash BOOLEAN) RETURNS VARCHAR LANGUAGE python IMPORTS = ('${filename}') AS $$
import asyncio, os, tint
def f(crash):
    return os.abort() if crash else asyncio.run(asyncio.sleep(0.001, 'é' + tint.VERSION))
$$;`;
  await addFile(page, filename, bytes);
  await run(page, `${create} SELECT f(true);`);
  await expect(page.getByRole('alert').filter({ hasText: 'Python crashed' })).toBeVisible();
  await run(page, `${create} SELECT f(false);`);
  await expect(resultCells(page)).toHaveText(['é1.0']);
});
