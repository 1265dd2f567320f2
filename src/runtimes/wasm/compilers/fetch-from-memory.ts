// As it loads, the AssemblyScript compiler fetches a small module from a `data:` URL. A sandbox may not fetch even that.
import { toUint8Array } from 'js-base64';

const PREFIX = 'data:application/wasm;base64,';

globalThis.fetch = async (resource) => {
  const url = String(resource);
  if (!url.startsWith(PREFIX)) throw new TypeError('A compiler has no network');
  const bytes = toUint8Array(url.slice(PREFIX.length)) as Uint8Array<ArrayBuffer>;
  return new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } });
};
