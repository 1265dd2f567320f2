CREATE FUNCTION multiples_of(n INTEGER, how_many INTEGER)
RETURNS TABLE(factor BIGINT, multiple BIGINT) AS $$
  SELECT i, i * n FROM generate_series(1, how_many) AS series(i)
$$;

-- test: (SELECT count(*) FROM multiples_of(7, 2)) = 2
SELECT * FROM multiples_of(7, 3);
