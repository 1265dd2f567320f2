CREATE FUNCTION count_bits(n INTEGER) RETURNS INTEGER
LANGUAGE wasm STRICT AS '@stage/count_bits.wat';

-- test: count_bits(5) = 2
SELECT count_bits(255);
