import { TAX } from './rates';

console.log('loaded');

export function gross(net: f64): f64 {
  return net * (1 + TAX);
}

export function scale(value: i32, factor: i32 = 10): i32 {
  return value * factor;
}

export function large(): u32 {
  return 4000000000;
}

export function is_even(value: i64): bool {
  return value % 2 === 0;
}

export function greet(greeting: string, name: string): string | null {
  return name === '' ? null : `${greeting}, ${name.toUpperCase()}!`;
}

export function first_unit(text: string): string {
  return text.charAt(0);
}

export function checked(value: i32): i32 {
  if (value < 0) throw new Error('it is negative');
  return value;
}

export function chatty(value: f64): f64 {
  trace('value', 1, value);
  console.warn('careful');
  return Math.random();
}
