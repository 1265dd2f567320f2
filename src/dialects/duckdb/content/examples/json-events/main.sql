-- A JSON argument arrives parsed, and what you return is written back as JSON.
CREATE FUNCTION redact(document JSON, secrets VARCHAR[] DEFAULT ['password', 'token']) RETURNS JSON
LANGUAGE javascript STRICT AS $$
export function redact(value, secrets) {
  if (Array.isArray(value)) return value.map((item) => redact(item, secrets));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, secrets.includes(key) ? '***' : redact(item, secrets)]),
  );
}
$$;

-- Recursion is easy here and hard in SQL: one row for each leaf of a document.
CREATE FUNCTION leaves(document JSON) RETURNS TABLE(path VARCHAR, value VARCHAR)
LANGUAGE javascript STRICT AS $$
export function* leaves(value, path = '$') {
  if (value === null || typeof value !== 'object') {
    yield { path, value: value?.toString() ?? null };
    return;
  }
  for (const [key, item] of Object.entries(value)) {
    yield* leaves(item, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`);
  }
}
$$;

-- test: (redact('{"auth": {"token": "abc"}}') ->> '$.auth.token') = '***'
-- test: (SELECT path FROM leaves('{"a": [true]}')) = '$.a[0]'

-- Made-up rows. The second has an integer too large for a double, and it stays exact.
CREATE TABLE events (id INTEGER, payload JSON);
INSERT INTO events VALUES
  (1, '{"type": "sign_in", "account": {"name": "amber", "password": "made-up"}}'),
  (2, '{"type": "order", "number": 9007199254740993, "cards": [{"token": "made-up"}]}');

SELECT id, payload ->> 'type' AS type, redact(payload) AS safe FROM events;

SELECT id, path, value
FROM events, leaves(redact(payload))
ORDER BY id, path;
