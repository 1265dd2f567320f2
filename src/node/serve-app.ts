import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { ISOLATION_HEADERS } from '../host/isolation.ts';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

/** Serves the built app on loopback, with the headers that shared memory needs. */
export async function serveApp(folder: URL, port: number): Promise<{ server: Server; url: string }> {
  const serveFile = sirv(fileURLToPath(folder), { dev: true, etag: true });
  const server = createServer((request, response) => {
    // Another name for this address is a page elsewhere that has pointed its own domain here.
    if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
      return void response.writeHead(403).end('Use 127.0.0.1 or localhost.');
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    serveFile(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
