import fc from 'fast-check';
import { storageTypeName } from '../../src/sql/duckdb-types.ts';
import { quoteName, quoteText } from '../../src/sql/quote.ts';
import { integerRange } from '../../src/sql/types.ts';
import { decimalText } from '../../src/values/arrow.ts';
import { displayText, literalText } from '../../src/values/format.ts';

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

const awkward = fc.constantFrom(
  ...' ,\'"\\[]{}()=:\n\t\0',
  'NULL',
  'null',
  '🦆',
  '\uFEFF',
  '\u00A0',
  '\\x41',
);
const text = fc.string({
  unit: fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })),
  maxLength: 8,
});
const json = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(fc.boolean(), fc.bigInt(-(10n ** 25n), 10n ** 25n), fc.constantFrom(0.5, -12.25)).map(String),
    fc.constantFrom('', 'é🦆', 'a"\\\n').map((value) => JSON.stringify(value)),
    fc.array(fc.oneof(tie('value'), fc.constant('null')), { maxLength: 3 }).map((items) => `[${items}]`),
    fc.tuple(tie('value'), tie('value')).map(([b, a]) => `{"b":${b},"a":${a}}`),
  ),
})).value;

/** Years 1 to 9999, which every language can hold. */
const [FIRST_DAY, LAST_DAY] = [-719_162, 2_932_896];
const DAY = 86_400_000_000n;

/** Values of a type, NULL included. */
export function anyValue(type) {
  return fc.option(presentValue(type), { freq: 8 });
}

function presentValue(type) {
  switch (type.kind) {
    case 'boolean':
      return fc.boolean();
    case 'integer': {
      const { min, max } = integerRange(type);
      return fc
        .oneof(fc.bigInt(min, max), fc.constantFrom(min, max, 0n))
        .map((value) => (type.bits <= 32 ? Number(value) : value));
    }
    case 'float':
      return fc.oneof(
        type.bits === 32 ? fc.float() : fc.double(),
        fc.constantFrom(-0, NaN, Infinity, -Infinity),
      );
    case 'decimal': {
      const max = 10n ** BigInt(type.precision) - 1n;
      return fc
        .oneof(fc.bigInt(-max, max), fc.constantFrom(max, -max, 0n, -1n))
        .map((units) => decimalText(units, type.scale));
    }
    case 'text':
      return text;
    case 'uuid':
      return fc.uuid();
    case 'enum':
      return fc.constantFrom(...type.values);
    case 'json':
      return json;
    case 'bytes':
      return fc.oneof(
        fc.uint8Array({ maxLength: 8 }),
        text.map((value) => new TextEncoder().encode(value)),
      );
    case 'date':
      return fc.integer({ min: FIRST_DAY, max: LAST_DAY });
    case 'time':
      return fc.bigInt(0n, DAY - 1n).map(Number);
    case 'timestamp':
    case 'timestamptz':
      return fc.bigInt(BigInt(FIRST_DAY) * DAY, BigInt(LAST_DAY + 1) * DAY - 1n);
    case 'interval':
      return fc.record(
        { months: fc.integer(), days: fc.integer(), micros: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n) },
        { noNullPrototype: true },
      );
    case 'list':
      return fc.array(anyValue(type.element), { minLength: type.length ?? 0, maxLength: type.length ?? 3 });
    case 'struct':
      return fc.tuple(...type.fields.map((field) => anyValue(field.type)));
    case 'map':
      return fc.uniqueArray(fc.tuple(presentValue(type.key), anyValue(type.value)), {
        selector: ([key]) => literalText(key, type.key),
        maxLength: 3,
      });
  }
}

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
