import sizes from './sizes.json';

export const area = (side) => side * side * sizes.scale;

export function explode() {
  throw new RangeError('out of shape');
}
