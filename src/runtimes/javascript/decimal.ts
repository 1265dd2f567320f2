import { Decimal } from 'decimal.js';

/** Precise enough that the product of two 38-digit decimals is exact. */
export const SqlDecimal: Decimal.Constructor = Decimal.clone({ precision: 78, toExpNeg: -78, toExpPos: 78 });

// Left alone, `price + 1` would join two texts and `price * 2` would go through a double.
Object.defineProperty(SqlDecimal.prototype, Symbol.toPrimitive, {
  value(this: Decimal, hint: string): string {
    if (hint === 'string') return this.toString();
    throw new TypeError(
      'a Decimal cannot be used with an operator. Use its methods: plus, minus, times, div, mod, lt, gt, eq or toNumber',
    );
  },
});
