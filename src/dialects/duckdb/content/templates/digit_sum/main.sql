CREATE FUNCTION digit_sum(n BIGINT) RETURNS INTEGER
LANGUAGE wasm STRICT AS '@stage/digit_sum.ts';

SELECT digit_sum(98765);
