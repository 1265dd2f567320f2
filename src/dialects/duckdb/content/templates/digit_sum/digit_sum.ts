// AssemblyScript, compiled to WebAssembly when the function is created.
export function digit_sum(n: i64): i32 {
  let sum: i64 = 0;
  for (let rest = n; rest !== 0; rest /= 10) sum += abs(rest % 10);
  return i32(sum);
}
