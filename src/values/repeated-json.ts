const decoder = new TextDecoder();

/** Parses JSON that is usually the same as the last time, and then gives the same object. It must not be changed. */
export function repeatedJsonParser<Parsed>(): (bytes: Uint8Array) => Parsed {
  let last: { bytes: Uint8Array; parsed: Parsed } | undefined;
  return (bytes) => {
    if (!last || !sameBytes(last.bytes, bytes))
      last = { bytes: bytes.slice(), parsed: JSON.parse(decoder.decode(bytes)) };
    return last.parsed;
  };
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
