import type { ByteCache } from '../host/host.ts';

/** One cache in the browser's Cache Storage. Its keys must be URLs, but are never requested. */
export function storageCache(name: string, base: URL): ByteCache {
  const urlOf = (key: string): URL => new URL(`${name}/${key}`, base);
  return {
    async get(key) {
      const response = await (await caches.open(name)).match(urlOf(key));
      return response && new Uint8Array(await response.arrayBuffer());
    },
    async put(key, bytes) {
      await (await caches.open(name)).put(urlOf(key), new Response(bytes as BodyInit));
    },
  };
}
