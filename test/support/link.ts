import { deflateRawSync, inflateRawSync } from 'node:zlib';

// Links as another program would write and read them, with Node's own zlib.

export function hashOf(payload) {
  const json = typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload);
  return `#v1=${deflateRawSync(json).toString('base64url')}`;
}

export function payloadOf(link) {
  const [, packed] = /#v1=([\w-]+)$/.exec(link);
  return JSON.parse(inflateRawSync(Buffer.from(packed, 'base64url')).toString());
}
