-- The body of a WebAssembly function is the path of a file in the workspace:
-- a .wasm module, or source that is compiled when the function is created.
CREATE FUNCTION smallest_factor(n BIGINT) RETURNS BIGINT
LANGUAGE wasm STRICT AS '@wasm/primes.ts';

-- HANDLER names the export, where that is not the function's own name.
CREATE FUNCTION common_divisor(a BIGINT, b BIGINT) RETURNS BIGINT
LANGUAGE wasm STRICT HANDLER = 'euclid' AS '@wasm/euclid.wat';

-- test: smallest_factor(91) = 7
-- test: common_divisor(84, 36) = 12

-- Rows cross in batches, so a call for each of 100,000 is cheap.
SELECT
  count(*) FILTER (WHERE smallest_factor(n) = n) AS primes,
  count(*) FILTER (WHERE common_divisor(n, 100000) = 1) AS coprime_to_100000
FROM range(2, 100000) AS numbers(n);
