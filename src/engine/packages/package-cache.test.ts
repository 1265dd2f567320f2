import { expect, test } from 'vitest';
import { memoryCache, sha256, wheel } from '../../../test/support/package-index.ts';
import { PackageCache } from './package-cache.ts';

test('an answer is given only while its files are intact', async () => {
  const store = memoryCache();
  const cache = new PackageCache(store);
  const { filename, bytes } = wheel('tint', '1.0');
  const file = { filename, bytes, sha256: sha256(bytes) };
  await cache.keepFile(file);
  await cache.keepAnswer('tint', [file]);
  expect(await cache.answer('tint')).toEqual([file]);
  expect(await cache.answer('tint<1')).toBeUndefined();

  store.entries.set(`file-${file.sha256}`, bytes.subarray(1));
  expect(await cache.answer('tint')).toBeUndefined();
});
