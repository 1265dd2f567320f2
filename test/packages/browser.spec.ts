import { readdirSync, readFileSync } from 'node:fs';
import { expect, resultCells, run, setScript, test } from '../../e2e/support/app.ts';
import { serveIndex } from '../support/package-index.ts';

const SCRIPT = `CREATE FUNCTION norm(v DOUBLE[]) RETURNS DOUBLE LANGUAGE python PACKAGES = ('numpy') AS $$
from numpy.linalg import norm
$$;
SELECT norm([3, 4]);`;

test('numpy is downloaded once the user agrees, and comes from the cache after a reload', async ({
  page,
}) => {
  const index = await serveIndex(
    readdirSync('.cache/wheels').map((filename) => ({
      filename,
      bytes: readFileSync(`.cache/wheels/${filename}`),
    })),
  );
  try {
    const packageIndex = `${index.origin}/simple`;
    await page.addInitScript(
      (state) => localStorage.setItem('udfiddle-settings', JSON.stringify({ state, version: 0 })),
      { packageIndex },
    );
    await page.goto('./');
    await setScript(page, SCRIPT);
    const ran = run(page);
    const dialog = page.getByRole('dialog', { name: 'Download Python packages?' });
    await expect(dialog).toContainText(packageIndex);
    expect(index.requests).toEqual([]);
    await dialog.getByRole('button', { name: 'Download', exact: true }).click();
    await ran;
    await expect(resultCells(page)).toHaveText([/^5(\.0)?$/]);
  } finally {
    index.close();
  }

  await page.reload();
  await run(page, SCRIPT.replace('[3, 4]', '[6, 8]'));
  await expect(resultCells(page)).toHaveText([/^10(\.0)?$/]);
});
