import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { strToU8, zipSync } from 'fflate';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** A real wheel of one module, which has a `VERSION`. */
export function wheel(name, version, { code = '', metadata = [] } = {}) {
  const info = `${name}-${version}.dist-info`;
  const bytes = zipOf({
    [`${name}/__init__.py`]: `VERSION = "${version}"\n${code}`,
    [`${info}/METADATA`]: ['Metadata-Version: 2.1', `Name: ${name}`, `Version: ${version}`, ...metadata].join(
      '\n',
    ),
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  });
  return { filename: `${name}-${version}-py3-none-any.whl`, bytes };
}

/**
 * An index on loopback, with HTML pages under `/simple` and JSON pages under `/json`. A wheel may have a
 * `listedHash` or `requiresPython`, and one that `stalls` is never sent in full.
 */
export async function serveIndex(wheels) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const [, folder, name] = url.split('/');
    const send = (type, body) =>
      response.writeHead(200, { 'content-type': type, 'content-length': Buffer.byteLength(body) });
    response.setHeader('access-control-allow-origin', '*');
    const file = folder === 'files' && wheels.find(({ filename }) => filename === name);
    if (file) {
      send('application/zip', file.bytes);
      return file.stalls ? response.write(file.bytes.subarray(0, 10)) : response.end(file.bytes);
    }
    const files = wheels
      .filter(({ filename }) => filename.split('-')[0].replaceAll('_', '-') === name)
      .map(({ filename, bytes, listedHash = sha256(bytes), requiresPython = '' }) => ({
        filename,
        url: `../../files/${filename}`,
        hashes: { sha256: listedHash },
        'requires-python': requiresPython,
      }));
    if (files.length === 0) return response.writeHead(404).end();
    const link = (file) =>
      `<a href="${file.url}#sha256=${file.hashes.sha256}" data-requires-python="${file['requires-python'].replace('>', '&gt;')}">${file.filename}</a>`;
    const page = folder === 'json' ? JSON.stringify({ name, files }) : files.map(link).join('<br>');
    return send(folder === 'json' ? 'application/vnd.pypi.simple.v1+json' : 'text/html', page).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Stands in for the host's package cache. */
export function memoryCache(entries = new Map()) {
  return {
    entries,
    get: async (key) => entries.get(key),
    put: async (key, bytes) => void entries.set(key, bytes),
  };
}
