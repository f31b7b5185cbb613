import { describe, expect, test } from 'vitest';
import { adaptSchema } from '../../src/host/models/tool-schema.ts';
import { PROVIDERS, senderFor } from '../support/providers/send-tools.ts';

const LOCAL = 'openai-compatible';
const STRING = { type: 'string' };

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const adapted = (provider, argument, more) =>
  adaptSchema(object({ it: argument }, more), provider).schema.properties.it;

/** Each definition uses the next one twice, so that 2 to the power of `levels` schemas are meant. */
function doubling(levels, twice) {
  const $defs = Array.from({ length: levels }, (_, level) => [`d${level}`, twice({ $ref: `#/$defs/d${level + 1}` })]);
  return { $defs: { ...Object.fromEntries($defs), [`d${levels}`]: object({ last: STRING }) } };
}

const nested = (levels) => (levels ? object({ inner: nested(levels - 1) }) : { type: 'integer', maximum: 7 });
const TREE = {
  $defs: { Node: object({ name: STRING, children: { type: 'array', items: { $ref: '#/$defs/Node' } } }) },
};

describe('Gemini gets', () => {
  const integer = (description) => ({ type: 'integer', description });
  test.each([
    [
      'a $ref to another argument',
      { $ref: '#/properties/from', description: 'To.' },
      { type: 'string', description: 'To.' },
    ],
    ['a percent-encoded $ref', { $ref: '#/$defs/%E6%97%A5~1x' }, { type: 'boolean' }],
    ['a $ref to an anchor', { $ref: '#flag' }, { type: 'boolean' }],
    ['a mixed enum', { enum: ['auto', 1] }, { anyOf: [{ type: 'string', enum: ['auto'] }, integer('Must be 1.')] }],
    ['an enum of numbers', { type: 'integer', enum: [1, 2] }, integer('Must be one of 1, 2.')],
    ['an empty string in an enum', { enum: ['a', ''] }, { type: 'string', description: 'Must be one of "a", "".' }],
    ['null in an enum', { enum: ['a', null] }, { type: 'string', nullable: true, enum: ['a'] }],
    ['a boolean const', { const: true }, { type: 'boolean', description: 'Must be true.' }],
    [
      'an empty enum',
      { type: 'string', enum: [] },
      { type: 'string', description: 'No value is valid: leave it out.' },
    ],
    [
      'an enum that is meant for the items',
      { type: 'array', items: STRING, enum: ['a'] },
      { type: 'array', items: STRING, description: 'The server lists these values: ["a"].' },
    ],
    [
      'true, as any value',
      true,
      {
        anyOf: [
          { type: 'string', nullable: true },
          { type: 'number' },
          { type: 'boolean' },
          { type: 'object' },
          { type: 'array', items: {} },
        ],
      },
    ],
    [
      'a list of types, each with its own keywords',
      { type: ['string', 'array'], items: STRING, maxItems: 3, description: 'Tags.' },
      {
        anyOf: [
          { type: 'string', description: 'Tags.' },
          { type: 'array', items: STRING, description: 'At most 3 items.' },
        ],
      },
    ],
    [
      "Pydantic's optional argument",
      { anyOf: [{ type: 'integer', minimum: 1 }, { type: 'null' }], default: 5, title: 'It', description: '件数' },
      { type: 'integer', nullable: true, description: '件数\nDefault: 5.\nAt least 1.' },
    ],
    [
      'a format and a pattern',
      { type: 'string', format: 'uri', pattern: '^https' },
      { type: 'string', description: 'Format: uri. Must match the regular expression /^https/.' },
    ],
    [
      'a tuple',
      { type: 'array', items: [STRING, { type: 'number' }], additionalItems: false },
      {
        type: 'array',
        items: { anyOf: [STRING, { type: 'number' }] },
        description: 'The first items are, in this order: {"type":"string"}, {"type":"number"}.\nAt most 2 items.',
      },
    ],
    [
      'a map',
      object({}, { patternProperties: { '^x-': STRING }, additionalProperties: false }),
      { type: 'object', description: 'A key that matches /^x-/ takes {"type":"string"}. No other keys.' },
    ],
    [
      'a required name that is no property',
      { type: 'object', required: ['id'], additionalProperties: STRING },
      object({ id: STRING }, { required: ['id'], description: 'Any other key takes {"type":"string"}.' }),
    ],
    [
      'allOf',
      { allOf: [object({ a: STRING }, { required: ['a'] }), object({ a: { enum: ['x'] }, b: STRING })] },
      object({ a: { type: 'string', enum: ['x'] }, b: STRING }, { required: ['a'] }),
    ],
    ['items on a string', { type: 'string', items: STRING }, STRING],
  ])('%s', async (_, it, expected) => {
    const schema = object({ from: STRING, it }, { $defs: { '日/x': { type: 'boolean', $anchor: 'flag' } } });
    const [{ functionDeclarations }] = await (await senderFor('google'))([adaptSchema(schema, 'google')]);
    expect(functionDeclarations[0].parameters.properties.it).toEqual(expected);
  });
});

describe.each(['google', LOCAL])('for %s, which follows no $ref,', (provider) => {
  test('a recursive one is written out once, and then explained', () => {
    const { schema, note } = adaptSchema(object({ it: { $ref: '#/$defs/Node' } }, TREE), provider);
    expect(schema.properties.it.properties.children.items).toEqual({
      type: 'object',
      description: 'Must match the JSON Schema {"$ref":"#/$defs/Node"}.',
    });
    expect(note).toContain(JSON.stringify(TREE.$defs));
  });

  test.each([
    ['properties', doubling(200, (next) => object({ left: next, right: next }))],
    ['anyOf', doubling(14, (next) => ({ anyOf: [next, next, next, next] }))],
    ['allOf', doubling(14, (next) => ({ allOf: [next, next, next, next] }))],
  ])('one that multiplies through %s stays small, and loses nothing', async (_, definitions) => {
    const result = adaptSchema(object({ it: { $ref: '#/$defs/d0' } }, definitions), provider);
    const sent = JSON.stringify(await (await senderFor(provider))([result]));
    expect(sent.length).toBeLessThan(110_000);
    expect(sent).toContain('last');
  });

  test('two schemas with one base are both written out', () => {
    const extending = (properties) => ({ allOf: [{ $ref: '#/$defs/Base' }, object(properties)] });
    const $defs = { Base: object({ id: STRING }), User: extending({ name: STRING }) };
    const { owner } = adapted(provider, extending({ owner: { $ref: '#/$defs/User' } }), { $defs }).properties;
    expect(owner).toEqual(object({ id: STRING, name: STRING }));
  });

  test.each([
    ['deep', nested(28), 'maximum'],
    ['wide', { enum: Array.from({ length: 6000 }, (_, index) => `${index}`) }, '5999'],
  ])('what is too %s is given as text', async (_, it, end) => {
    const sent = await (await senderFor(provider))([adaptSchema(object({ it }), provider)]);
    expect(JSON.stringify(sent)).toContain(end);
  });
});

describe('a pattern for OpenAI', () => {
  test.each([
    '^(?!\\.)',
    '(?<=a)b',
    '^\\p{L}+$',
    '(a)\\1',
    '(?<year>\\d+)',
    '(?i)a',
    '[^]',
    '[[:alpha:]]',
    '\\u{1F600}',
    '(',
  ])('%s is said in words', (pattern) => {
    const description = `Name.\nMust match the regular expression /${pattern}/.`;
    expect(adapted('openai', { ...STRING, description: 'Name.', pattern })).toEqual({ ...STRING, description });
  });

  test.each(['^[a-z0-9_-]+$', '^(?:\\d{3})-\\d{4}$', '^\\(?!', '\\\\p', '^[ぁ-ん\\u30a0]\\b'])(
    '%s stays',
    (pattern) => {
      expect(adapted('openai', { ...STRING, pattern })).toEqual({ ...STRING, pattern });
    },
  );

  test('takes along what would forbid more without it', () => {
    const map = { type: 'object', patternProperties: { '^(?!_)': STRING }, additionalProperties: false };
    expect(Object.keys(adapted('openai', map))).toEqual(['type', 'description']);
    expect(adapted('openai', { not: { pattern: '(?=a)' } })).toEqual({
      description: 'Must not match {"pattern":"(?=a)"}.',
    });
  });

  test('is not confused with an argument or a default of that name', () => {
    const it = object({ pattern: STRING }, { default: { pattern: '(?!a)' } });
    expect(adapted('openai', it)).toEqual(it);
  });
});

describe('Anthropic gets', () => {
  test('a valid schema as it is', () => {
    const it = { anyOf: [{ enum: ['', 1] }, { pattern: '^(?!_)\\p{L}', 'x-unit': 'yen' }, { $ref: '#/$defs/Node' }] };
    expect(adaptSchema(object({ it }, TREE), 'anthropic')).toMatchObject({ schema: object({ it }, TREE), note: '' });
  });

  test.each([
    ["draft 4's exclusive bound", { minimum: 0, exclusiveMinimum: true }, { exclusiveMinimum: 0 }],
    ["draft 3's required", object({ a: { required: true } }), object({ a: {} }, { required: ['a'] })],
    ["draft 7's dependencies", { dependencies: { a: ['b'] } }, { dependentRequired: { a: ['b'] } }],
    ["OpenAPI's nullable", { type: 'string', nullable: true }, { type: ['string', 'null'] }],
    ['a name that is required twice', { required: ['a', 'a'] }, { required: ['a'] }],
    ['null and [] for what is absent', { type: 'object', description: null, properties: [] }, { type: 'object' }],
    ['a bound that is a string', { maximum: '9' }, { description: 'The server also says maximum: "9".' }],
    ["Python's pattern", { pattern: '(?i)a' }, { description: 'Must match the regular expression /(?i)a/.' }],
  ])('%s in a valid form', (_, it, expected) => expect(adapted('anthropic', it)).toEqual(expected));
});

test.each([
  [
    'a bound, also in words',
    { type: 'integer', maximum: 9 },
    { type: 'integer', maximum: 9, description: 'At most 9.' },
  ],
  [
    'a length, only in words',
    { ...STRING, maxLength: 65536 },
    { ...STRING, description: 'At most 65,536 characters.' },
  ],
  ['no bounds that overflow', { type: 'integer', minimum: -(2 ** 63), maximum: 2 ** 63 }, { type: 'integer' }],
  ['a const, as an enum', { const: 1 }, { type: 'integer', enum: [1] }],
  ['a mixed enum', { enum: ['', 1] }, { type: ['string', 'integer'], enum: ['', 1] }],
  ['an object with any keys', object({}), { type: 'object' }],
])('Ollama and llama.cpp get %s', (_, it, expected) => expect(adapted(LOCAL, it)).toEqual(expected));

test.each(PROVIDERS)('%s is told which arguments go together, when the root has alternatives', (provider) => {
  const oneOf = [
    object({ by: { const: 'id' }, id: STRING }, { required: ['by', 'id'] }),
    object({ by: { const: 'name' }, name: STRING, team: STRING }, { required: ['by', 'name'] }),
  ];
  const { schema, note } = adaptSchema({ type: 'object', oneOf, not: { required: ['id', 'team'] } }, provider);
  expect(Object.keys(schema.properties)).toEqual(['by', 'id', 'name', 'team']);
  expect(note).toContain('(by = "id", id) or (by = "name", name, optionally team)');
  expect(note).toContain('Must not match {"required":["id","team"]}');
});

test.each(PROVIDERS)('%s gets the arguments of each set of alternatives, when the root has two', (provider) => {
  const oneOf = (...names) => ({ oneOf: names.map((name) => object({ [name]: STRING }, { required: [name] })) });
  const { schema } = adaptSchema({ allOf: [oneOf('id', 'name'), oneOf('text', 'file')] }, provider);
  expect(Object.keys(schema.properties)).toEqual(['id', 'name', 'text', 'file']);
});

test.each([
  ['a $ref to nothing', 'openai', object({ a: { $ref: '#/constructor' } }), 'points outside'],
  ['a $ref to itself', 'google', object({ a: { anyOf: [{ $ref: '#/properties/a' }] } }), 'in a circle'],
  ['a name that the SDK refuses', 'openai', object(JSON.parse('{"__proto__":{}}')), '"__proto__"'],
  ['an empty name', 'google', object({ a: object({ '': STRING }) }), 'empty name'],
  ['an argument named $ref', LOCAL, object({ $ref: STRING }), 'llama.cpp'],
  ['a Japanese name', 'anthropic', object({ 名前: STRING }), '"名前"'],
  ['too many characters', LOCAL, object({ a: { description: 'あ'.repeat(50_000) } }), 'over 50,000'],
  [
    'alternatives that multiply at the root',
    'anthropic',
    { $ref: '#/$defs/d0', ...doubling(14, (next) => ({ anyOf: [next, next, next, next] })) },
    'too large',
  ],
])('a tool with %s is left out for %s', (_, provider, schema, reason) => {
  expect(() => adaptSchema(schema, provider)).toThrow(reason);
});

test.each([
  ['google', { enum: ['a', ''] }, 'cannot be empty'],
  ['google', { enum: ['auto', 1] }, 'does not support this JSON Schema enum'],
  ['openai', { pattern: '(?!a)' }, 'lookaround'],
  ['anthropic', { required: true }, 'draft 2020-12'],
  [LOCAL, true, 'cannot unmarshal'],
])('without adapting, a request to %s fails for %j', async (provider, it, message) => {
  await expect((await senderFor(provider))([{ schema: object({ it }) }])).rejects.toThrow(message);
});
