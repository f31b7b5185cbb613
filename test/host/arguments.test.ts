import { expect, test } from 'vitest';
import { argumentsFromJson } from '../../src/host/arguments/json.ts';
import { argumentsFromPairs, splitPair } from '../../src/host/arguments/pairs.ts';

const LONG = '9007199254740993';
const SCHEMA = {
  type: 'object',
  properties: {
    id: { type: 'string' },
    件名: { type: 'string' },
    n: { type: 'integer' },
    ratio: { type: 'number' },
    draft: { type: 'boolean' },
    tags: { type: 'array', items: { type: 'string' } },
    ids: { anyOf: [{ type: 'array', items: { $ref: '#/properties/n' } }, { type: 'null' }] },
    filter: { type: 'object' },
    note: { type: ['string', 'null'] },
    key: { type: ['string', 'integer'] },
    to: { oneOf: [{ type: 'string' }, { $ref: '#/properties/tags' }] },
    size: { enum: ['auto', '2', 1] },
    page: { allOf: [{ $ref: '#/$defs/%E9%A0%81' }] },
    circle: { $ref: '#/properties/circle' },
    any: {},
  },
  $defs: { 頁: { type: 'integer' } },
};
const read = (words, inputSchema = SCHEMA) => argumentsFromPairs(words.map(splitPair), { name: 'find', inputSchema });

test.each([
  [['id=007'], { id: '007' }],
  [['id=3'], { id: '3' }],
  [['id=true'], { id: 'true' }],
  [['id={"a":1}'], { id: '{"a":1}' }],
  [['id="a"'], { id: '"a"' }],
  [['id='], { id: '' }],
  [[`id=${LONG}`], { id: LONG }],
  [['id=a=b:=c'], { id: 'a=b:=c' }],
  [['件名= 稟議 書\n２行目'], { 件名: ' 稟議 書\n２行目' }],
  [['n=3', 'ratio=-1.5e2', 'draft=false'], { n: 3, ratio: -150, draft: false }],
  [['n=08'], { n: 8 }],
  [['tags=["a","b"]'], { tags: ['a', 'b'] }],
  [['tags=1'], { tags: ['1'] }],
  [['tags=a,b', 'n=1', 'tags=007'], { tags: ['a,b', '007'], n: 1 }],
  [['ids=1', 'ids=2'], { ids: [1, 2] }],
  [['ids=null'], { ids: null }],
  [['filter={"a":[1]}'], { filter: { a: [1] } }],
  [['note=null'], { note: 'null' }],
  [['note:=null'], { note: null }],
  [['key=7'], { key: 7 }],
  [['key=007'], { key: '007' }],
  [['key=9007199254740994'], { key: '9007199254740994' }],
  [['key:="7"'], { key: '7' }],
  [['to=a'], { to: 'a' }],
  [['to=a', 'to=b'], { to: ['a', 'b'] }],
  [['size=1'], { size: 1 }],
  [['size=2'], { size: '2' }],
  [['page=2'], { page: 2 }],
  [['circle=x'], { circle: 'x' }],
  [['any=1.10'], { any: '1.10' }],
  [['any=[true]'], { any: [true] }],
])('%j is sent as %j', (words, input) => {
  expect(read(words)).toEqual(input);
});

test.each([
  [['n=three'], 'n takes a whole number, not "three".'],
  [['n=1.5'], 'n takes a whole number'],
  [['n='], 'n takes a whole number'],
  [['n=0x10'], 'n takes a whole number'],
  [['n=３'], 'n takes a whole number'],
  [['draft=yes'], 'draft takes true or false'],
  [['size=big'], 'size takes "auto" or "2" or 1, not "big".'],
  [['tags=[a,b]'], 'Put JSON in single quotes'],
  [['ids=1', 'ids=x'], 'ids takes a whole number'],
  [['filter=[]'], 'filter takes a JSON object'],
  [['id=a', 'id=b'], 'id is given twice'],
  [['id:=a'], 'id:= takes JSON'],
  [[`n=${LONG}`], 'The number at n is too long'],
  [['ratio=1e999'], 'The number at ratio is too long'],
  [[`ids=[1,${LONG}]`], 'The number at ids[1] is too long'],
  [[`any={"a":${LONG}}`], 'The number at any.a is too long'],
  [[`n:=${LONG}`], 'too long'],
  [['ID=1'], 'find has no argument "ID". It takes id, 件名, n,'],
  [['constructor=1'], 'find has no argument'],
  [['id'], '"id" is not KEY=VALUE'],
  [['=1'], 'is not KEY=VALUE'],
  [['id＝1'], 'full-width'],
])('%j is refused', (words, reason) => {
  expect(() => read(words)).toThrow(reason);
});

test.each([
  ['lists no names', {}, 3],
  ['takes other names', { properties: {}, additionalProperties: { type: 'string' } }, '3'],
  ['takes names by a pattern', { properties: {}, patternProperties: { '^x': { type: 'string' } } }, '3'],
  ['lists it in an alternative', { properties: {}, oneOf: [{ properties: { x: { type: 'string' } } }] }, '3'],
])('a schema that %s takes x=3', (_, schema, x) => {
  expect(read(['x=3'], { type: 'object', ...schema })).toEqual({ x });
});

test('a number in JSON that would be sent as null is refused', () => {
  expect(() => argumentsFromJson('{"n":1e999}')).toThrow('too long');
});
