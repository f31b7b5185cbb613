import fc from 'fast-check';

// Few names and values, so that a generated value often fits a generated schema.
const name = fc.constantFrom('a', 'b', 'constructor');
const scalar = fc.constantFrom(null, true, 0, 1, 1.5, '', '1', 'a', 'ab', 'あ');
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', 'array', 'object');
const pattern = fc.constantFrom('^a', '^(?!a)', '^\\p{Ll}+$', '(.)\\1', '^\\d$');
const size = fc.integer({ min: 0, max: 2 });
const mapOf = (key, value) => fc.dictionary(key, value, { maxKeys: 2, noNullPrototype: true });
const listOf = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const record = (model, requiredKeys) => fc.record(model, { requiredKeys, noNullPrototype: true });

export const anyValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: scalar, weight: 3 },
    fc.array(tie('value'), { maxLength: 2 }),
    mapOf(name, tie('value')),
  ),
})).value;

const { schema } = fc.letrec((tie) => {
  const inner = tie('schema');
  const leaf = fc.oneof(
    fc.boolean(),
    record({ type: fc.uniqueArray(type, { minLength: 1, maxLength: 3 }), minimum: size, maxLength: size }, ['type']),
    record({ type: fc.constant('string'), pattern, format: fc.constantFrom('uri', 'date-time') }, ['type']),
    record({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 }), description: fc.constant('値') }, ['enum']),
    record({ const: anyValue }, ['const']),
    record({ $ref: fc.constantFrom('#/$defs/a~1b%20c', '#/properties/second', '#'), type }, ['$ref']),
  );
  const array = record(
    {
      type: fc.constantFrom('array', ['array', 'null'], ['string', 'array']),
      items: inner,
      prefixItems: listOf(inner),
      minItems: size,
    },
    ['type'],
  );
  const object = record(
    {
      type: fc.constantFrom('object', ['object', 'null']),
      properties: mapOf(name, inner),
      required: fc.uniqueArray(name, { maxLength: 1 }),
      additionalProperties: inner,
      patternProperties: mapOf(pattern, inner),
    },
    ['type'],
  );
  const combined = fc.oneof(
    ...['anyOf', 'oneOf', 'allOf'].map((keyword) => record({ [keyword]: listOf(inner), type }, [keyword])),
    record({ not: inner }, ['not']),
    record({ if: inner, else: inner }, ['if', 'else']),
  );
  return { schema: fc.oneof({ maxDepth: 3, depthSize: 'large' }, leaf, array, object, combined) };
});

/** A valid input schema with the arguments `first` and `second`. Its references may go in a circle. */
export const inputSchema = fc
  .tuple(schema, schema, schema)
  .map(([first, second, defined]) => ({ type: 'object', properties: { first, second }, $defs: { 'a/b c': defined } }));

const keyword = fc.constantFrom(
  ...['type', 'enum', 'const', 'required', 'properties', 'items', 'prefixItems', 'additionalItems', 'anyOf', 'oneOf'],
  ...['allOf', 'not', 'description', 'format', 'pattern', 'minLength', 'exclusiveMinimum', 'nullable', 'examples'],
  ...[
    'dependencies',
    'additionalProperties',
    'patternProperties',
    'default',
    'title',
    '$id',
    '__proto__',
    'toString',
    '',
  ],
);

const { junk } = fc.letrec((tie) => {
  const wrong = fc.constantFrom(null, true, false, -1, 'object', 'array', '(', [], ['a', 'a'], ['string', 'null'], {});
  const value = fc.oneof({ maxDepth: 4, depthSize: 'large' }, wrong, tie('junk'), listOf(tie('junk')));
  return { junk: fc.dictionary(keyword, value, { maxKeys: 3, noNullPrototype: true }) };
});

/** Keywords with values of any kind, at the root and in an argument. */
export const faultySchema = fc.oneof(
  junk.map((root) => ({ ...root, type: 'object' })),
  junk.map((first) => ({ type: 'object', properties: { first } })),
);
