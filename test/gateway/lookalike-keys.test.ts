import { describe, expect, test } from 'vitest';
import { readCondition } from '../../src/gateway/config/conditions.ts';
import { findLookalikeInside } from '../../src/gateway/rules/lookalikes.ts';
import { rulingFor } from '../../src/gateway/rules/ruling.ts';

function correctionFor(schema, order) {
  const rules = [{ tool: 'pay', action: 'hold', conditions: [readCondition('order', schema)] }];
  return rulingFor({ config: {}, rules }, { name: 'pay' }, { order }).correction;
}

const object = (keywords) => ({ type: 'object', ...keywords });
const array = (keywords) => ({ type: 'array', ...keywords });
const SMALL = object({ properties: { yen: { type: 'integer', maximum: 3000 } } });
const NODE = object({ properties: { ...SMALL.properties, next: { $ref: '#/$defs/NODE' } } });
const LARGE = { YEN: 999_999 };

describe('a key in another case is refused where the schema looks for it', () => {
  test.each([
    ['properties', SMALL, LARGE],
    ['beside the right spelling', SMALL, { yen: 1, ...LARGE }],
    ['required', object({ required: ['yen'] }), LARGE],
    ['a nested property', object({ properties: { total: SMALL } }), { total: LARGE }],
    ['patternProperties', object({ patternProperties: { '^t': SMALL } }), { total: LARGE }],
    ['additionalProperties', object({ additionalProperties: SMALL }), { total: LARGE }],
    ['unevaluatedProperties', object({ unevaluatedProperties: SMALL }), { total: LARGE }],
    ['items', array({ items: SMALL }), [{}, LARGE]],
    ['prefixItems', array({ prefixItems: [{}, SMALL] }), [{}, LARGE]],
    ['contains', array({ contains: SMALL }), [{}, LARGE]],
    ['unevaluatedItems', array({ unevaluatedItems: SMALL }), [LARGE]],
    ['allOf', { allOf: [{}, SMALL] }, LARGE],
    ['anyOf', { anyOf: [{ type: 'null' }, SMALL] }, LARGE],
    ['oneOf', { oneOf: [{ type: 'null' }, SMALL] }, LARGE],
    ['not', { not: SMALL }, LARGE],
    ['if', { if: SMALL, else: false }, LARGE],
    ['then', JSON.parse(`{ "if": {}, "then": ${JSON.stringify(SMALL)} }`), LARGE],
    ['else', { if: false, else: SMALL }, LARGE],
    ['a dependent schema', object({ dependentSchemas: { card: SMALL } }), { card: 1, ...LARGE }],
    ['the key of a dependent schema', object({ dependentSchemas: { yen: false } }), LARGE],
    ['the key of dependentRequired', object({ dependentRequired: { yen: ['reason'] } }), LARGE],
    ['the list of dependentRequired', object({ dependentRequired: { card: ['yen'] } }), LARGE],
    ['a schema in dependencies', object({ dependencies: { card: SMALL } }), { card: 1, ...LARGE }],
    ['propertyNames', object({ propertyNames: { not: { enum: ['yen'] } } }), LARGE],
    [
      'a $ref in propertyNames',
      object({ $defs: { names: { enum: ['yen'] } }, propertyNames: { not: { $ref: '#/$defs/names' } } }),
      LARGE,
    ],
    [
      'a pattern in propertyNames, for a key named elsewhere',
      object({ properties: { x: SMALL }, propertyNames: { not: { type: 'string', pattern: '^yen$' } } }),
      LARGE,
    ],
    [
      'a pattern in patternProperties, for a key named elsewhere',
      object({ properties: { x: SMALL }, patternProperties: { '^yen$': false } }),
      LARGE,
    ],
    ['an item after those of a tuple', array({ prefixItems: [{}], items: SMALL }), [LARGE, {}, {}, LARGE]],
    ['const', { not: { const: { all: [{ yen: 999_999 }] } } }, { all: [LARGE] }],
    ['enum', { not: { enum: [null, { yen: 999_999 }] } }, LARGE],
    ['$ref', object({ $defs: { SMALL }, properties: { total: { $ref: '#/$defs/SMALL' } } }), { total: LARGE }],
    ['a $ref that recurs', { $defs: { NODE }, $ref: '#/$defs/NODE' }, { next: { next: LARGE } }],
    [
      'the other spelling named elsewhere',
      object({ properties: { yen: {}, x: object({ required: ['YEN'] }) } }),
      LARGE,
    ],
  ])('%s', (_, schema, order) => {
    expect(correctionFor(schema, order)).toBe('Write the argument "YEN" as "yen".');
  });
});

describe('a key in another case is left alone where the schema does not look for it', () => {
  test.each([
    ['under a key that it does not name', SMALL, { yen: 1, metadata: LARGE }],
    ['in a list that it does not name', SMALL, { yen: 1, rows: [LARGE] }],
    ['above the place', object({ properties: { total: SMALL } }), { ...LARGE, total: { yen: 1 } }],
    ['beside the place', object({ properties: { total: SMALL, labels: {} } }), { labels: LARGE }],
    [
      'under a key that is not additional',
      object({ properties: { x: {} }, additionalProperties: SMALL }),
      { x: LARGE },
    ],
    ['in another item of a tuple', array({ prefixItems: [SMALL] }), [{ yen: 1 }, LARGE]],
    ['where it names both spellings', { anyOf: [SMALL, object({ required: ['YEN'] })] }, LARGE],
  ])('%s', (_, schema, order) => {
    expect(correctionFor(schema, order)).toBeUndefined();
  });
});

test.each([
  ['items', (inner) => array({ items: inner }), (count) => Array(count).fill({ yen: 1 })],
  [
    'keys',
    (inner) => object({ additionalProperties: inner }),
    (count) => Object.fromEntries(Array(count).fill({ yen: 1 }).entries()),
  ],
])('the schema is read as often for 1,000 %s as for one', (_, around, valueWith) => {
  function readsFor(count) {
    let reads = 0;
    const counting = new Proxy(SMALL, { get: (schema, keyword) => ++reads && schema[keyword] });
    expect(findLookalikeInside(valueWith(count), around(counting))).toBeUndefined();
    return reads;
  }
  expect(readsFor(1)).toBeGreaterThan(0);
  expect(readsFor(1000)).toBe(readsFor(1));
});
