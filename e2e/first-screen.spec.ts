import { expect, resultCells, run, test } from './support/app.ts';

test('a JavaScript function answers in the grid', async ({ page }) => {
  await page.goto('./');
  await run(
    page,
    `CREATE FUNCTION shout(s VARCHAR) RETURNS VARCHAR LANGUAGE javascript AS $$
export const shout = (s) => s.toUpperCase() + '!';
$$;
SELECT shout('hello');`,
  );
  await expect(resultCells(page)).toHaveText(['HELLO!']);
});
