CREATE FUNCTION digit_sum(n BIGINT) RETURNS INTEGER
LANGUAGE wasm STRICT AS '@stage/digit_sum.ts';

-- test: digit_sum(123) = 6
SELECT digit_sum(98765);
