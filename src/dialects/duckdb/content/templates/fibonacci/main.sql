CREATE FUNCTION fibonacci(how_many INTEGER) RETURNS TABLE(n INTEGER, value BIGINT)
LANGUAGE python STRICT AS $$
def fibonacci(how_many):
    a, b = 1, 1
    for n in range(1, how_many + 1):
        yield n, a
        a, b = b, a + b
$$;

-- test: (SELECT count(*) FROM fibonacci(3)) = 3
SELECT * FROM fibonacci(5);
