// AssemblyScript is TypeScript with WebAssembly's types: i32 is INTEGER, i64 is BIGINT and f64 is DOUBLE.
export function smallest_factor(n: i64): i64 {
  for (let factor: i64 = 2; factor <= n / factor; factor++) {
    if (n % factor === 0) return factor;
  }
  return n;
}
