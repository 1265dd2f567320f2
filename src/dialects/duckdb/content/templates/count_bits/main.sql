CREATE FUNCTION count_bits(n INTEGER) RETURNS INTEGER
LANGUAGE wasm STRICT AS '@stage/count_bits.wat';

SELECT count_bits(255);
