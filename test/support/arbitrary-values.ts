import fc from 'fast-check';
import { storageTypeName } from '../../src/sql/duckdb-types.ts';
import { quoteName, quoteText } from '../../src/sql/quote.ts';
import { displayText } from '../../src/values/format.ts';

const integers = [8, 16, 32, 64, 128].flatMap((bits) =>
  [true, false].map((signed) => ({ kind: 'integer', bits, signed })),
);
const plain = 'boolean text uuid json bytes date time timestamp timestamptz interval'
  .split(' ')
  .map((kind) => ({ kind }));
const decimals = [
  [1, 0],
  [4, 4],
  [9, 2],
  [18, 3],
  [38, 0],
  [38, 10],
  [38, 38],
].map(([precision, scale]) => ({ kind: 'decimal', precision, scale }));

export const SCALAR_TYPES = [
  ...integers,
  ...plain,
  ...decimals,
  { kind: 'float', bits: 32 },
  { kind: 'float', bits: 64 },
  { kind: 'enum', values: ['', 'NULL', "it's", 'a, b', '[x]'] },
];

const isKey = ({ kind }) => !['json', 'float', 'interval'].includes(kind);
const fieldName = fc.constantFrom(
  'a',
  'B',
  'two words',
  "it's",
  'x"y',
  'é',
  'a:b',
  '__proto__',
  'select',
  'back\\slash',
);

export const nestedType = fc.letrec((tie) => ({
  any: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...SCALAR_TYPES), tie('nested')),
  nested: fc.oneof(
    fc.record({ kind: fc.constant('list'), element: tie('any') }),
    fc.record({ kind: fc.constant('list'), element: tie('any'), length: fc.constant(2) }),
    fc.record({
      kind: fc.constant('map'),
      key: fc.constantFrom(...SCALAR_TYPES.filter(isKey)),
      value: tie('any'),
    }),
    fc.record({
      kind: fc.constant('struct'),
      fields: fc.uniqueArray(fc.record({ name: fieldName, type: tie('any') }), {
        selector: ({ name }) => name,
        minLength: 1,
        maxLength: 3,
      }),
    }),
  ),
})).nested;

/** SQL that builds a value piece by piece, so that it does not depend on the nested text that is under test. */
export function sqlOf(value, type) {
  return `CAST(${value === null ? 'NULL' : build(value, type)} AS ${storageTypeName(type)})`;
}

function build(value, type) {
  switch (type.kind) {
    case 'list':
      return `[${value.map((item) => sqlOf(item, type.element))}]`;
    case 'struct':
      return `{${type.fields.map((field, index) => `${quoteName(field.name)}: ${sqlOf(value[index], field.type)}`)}}`;
    case 'map':
      return `MAP([${value.map(([key]) => sqlOf(key, type.key))}], [${value.map(([, item]) => sqlOf(item, type.value))}])`;
    case 'bytes':
      return `unhex('${Buffer.from(value).toString('hex')}')`;
    case 'interval':
      return `to_months(${value.months}) + to_days(${value.days}) + to_microseconds(${value.micros})`;
    case 'date':
      return `DATE '1970-01-01' + ${value}`;
    case 'timestamp':
    case 'timestamptz':
      return `make_timestamp(${value}::BIGINT)`;
    default:
      return quoteText(displayText(value, type));
  }
}
