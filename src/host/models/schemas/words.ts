import { counted } from '../../../base/text.ts';
import { isEmpty, omit, pick, type Schema } from './schema.ts';

const LONGEST_PATTERN_BESIDE_FORMAT = 200;

const json = (value: unknown): string => JSON.stringify(value);
const listed = (values: unknown[]): string => values.map(json).join(', ');
const count = (value: unknown, noun: string): string => counted(value as number, noun);
/** Zod gives every integer the bounds of JavaScript's own. */
const bound = (words: string, value: unknown): string =>
  Math.abs(value as number) < Number.MAX_SAFE_INTEGER ? `${words} ${value}.` : '';

/** How each keyword is said to a model that won't get it in the schema. An empty text means that it needs no saying. */
const SENTENCES: Record<string, (value: unknown, schema: Schema) => string> = {
  const: (value) => `Must be ${json(value)}.`,
  enum: (_, { enum: values = [] }) => `Must be ${values.length > 1 ? 'one of ' : ''}${listed(values)}.`,
  format: (value) => `Format: ${value}.`,
  // A long one only spells the format out, at a cost of hundreds of tokens.
  pattern: (_, { pattern = '', format }) =>
    format && pattern.length > LONGEST_PATTERN_BESIDE_FORMAT ? '' : `Must match the regular expression /${pattern}/.`,
  contentEncoding: (value) => `Encoding: ${value}.`,
  contentMediaType: (value) => `Media type: ${value}.`,
  minLength: (value) => (value ? `At least ${count(value, 'character')}.` : ''),
  maxLength: (value) => `At most ${count(value, 'character')}.`,
  minimum: (value) => bound('At least', value),
  maximum: (value) => bound('At most', value),
  exclusiveMinimum: (value) => bound('More than', value),
  exclusiveMaximum: (value) => bound('Less than', value),
  multipleOf: (value) => `A multiple of ${value}.`,
  minItems: (value) => (value ? `At least ${count(value, 'item')}.` : ''),
  maxItems: (value) => `At most ${count(value, 'item')}.`,
  uniqueItems: (value) => (value ? 'No item twice.' : ''),
  prefixItems: (_, { prefixItems = [], items = {} }) =>
    `The first items are, in this order: ${listed(prefixItems)}.${isEmpty(items) ? '' : ` Any others: ${json(items)}.`}`,
  minProperties: (value) => (value ? `At least ${count(value, 'key')}.` : ''),
  maxProperties: (value) => `At most ${count(value, 'key')}.`,
  propertyNames: (value) => (json(value) === '{"type":"string"}' ? '' : `Each key must match ${json(value)}.`),
  patternProperties: (_, { patternProperties = {} }) =>
    Object.entries(patternProperties)
      .map(([pattern, inner]) => `A key that matches /${pattern}/ takes ${json(inner)}.`)
      .join(' '),
  additionalProperties(value, { patternProperties }) {
    if (value === false) return patternProperties ? 'No other keys.' : '';
    return value === true || isEmpty(value as Schema) ? 'Takes any keys.' : `Any other key takes ${json(value)}.`;
  },
  dependentRequired: (value) =>
    Object.entries(value as Record<string, string[]>)
      .map(([name, others]) => `With ${json(name)}, also give ${listed(others)}.`)
      .join(' '),
  not: (value) => (isEmpty(value as Schema) ? 'No value is valid: leave it out.' : `Must not match ${json(value)}.`),
  default: (value) => (value === null ? '' : `Default: ${json(value)}.`),
  examples: (value) => (isEmpty(value as unknown[]) ? '' : `For example: ${listed(value as unknown[])}.`),
  deprecated: (value) => (value ? 'Deprecated.' : ''),
};

/** Models read these better as JSON Schema than as prose. */
const SAID_AS_JSON = [
  ...['$ref', 'allOf', 'anyOf', 'oneOf', 'if', 'then', 'else', 'properties', 'required', 'items'],
  ...['dependentSchemas', 'contains', 'minContains', 'maxContains', 'contentSchema'],
  ...['unevaluatedProperties', 'unevaluatedItems'],
];

/** Says in words what these keywords of a schema ask for. */
export function inWords(schema: Schema, keywords: string[]): string[] {
  const unsent = Object.keys(pick(schema, keywords));
  const sentences = Object.entries(SENTENCES).map(([keyword, say]) =>
    unsent.includes(keyword) ? say(schema[keyword], schema) : '',
  );
  const rest = pick(pick(schema, unsent), SAID_AS_JSON);
  if (!isEmpty(rest)) sentences.push(`Must match the JSON Schema ${json(rest)}.`);
  return sentences.filter(Boolean);
}

/** Says all of a schema in words, apart from the keywords that the model gets as they are. */
export function restInWords(schema: Schema, sent: string[]): string[] {
  return inWords(schema, Object.keys(omit(schema, sent)));
}
