-- A table function yields any number of rows. In JavaScript a row is an object or an array.
CREATE FUNCTION hashtags(note VARCHAR) RETURNS TABLE(tag VARCHAR)
LANGUAGE javascript STRICT AS $$
export function* hashtags(note) {
  for (const [, tag] of note.matchAll(/#([\p{L}\d_]+)/gu)) {
    yield { tag: tag.toLowerCase() };
  }
}
$$;

-- In Python it is a tuple or a dict. This one splits a bill so that no cent is lost.
CREATE FUNCTION instalments(total DECIMAL(10, 2), parts INTEGER) RETURNS TABLE(part INTEGER, due DECIMAL(10, 2))
LANGUAGE python STRICT AS $$
def instalments(total, parts):
    if parts < 1:
        raise ValueError("parts must be at least 1")
    cents, left_over = divmod(total * 100, parts)
    for part in range(1, parts + 1):
        yield part, (cents + (part <= left_over)) / 100
$$;

-- test: (SELECT count(*) FROM hashtags('no tags here')) = 0
-- test: (SELECT sum(due) FROM instalments(100, 3)) = 100
-- test: (SELECT count(*) FROM instalments(100, 0)) FAILS 'at least 1'

-- Made-up rows.
CREATE TABLE bills AS
FROM (VALUES
  ('New desk #office #furniture', 100.00, 3),
  ('Paper and ink #Office', 45.51, 2)
) AS made_up(note, total, parts);

-- Name a table before the function, and it is called for each of that table's rows.
SELECT tag, sum(total) AS spent
FROM bills, hashtags(bills.note)
GROUP BY tag
ORDER BY spent DESC;

SELECT note, part, due
FROM bills, instalments(bills.total, bills.parts)
ORDER BY note, part;
