import { EnglishRefusal } from '../../../base/refusal.ts';
import { holdsReference } from './references.ts';
import { allowsType, isEmpty, omit, pick, type Schema, TYPES, typeOfValue, typesOf, withSentences } from './schema.ts';
import { restInWords } from './words.ts';

/**
 * How a provider that reads only a part of JSON Schema wants it written. Each function returns the finished schema,
 * and may `report` what it had to change that the provider would have refused.
 */
export interface Dialect {
  /** For a schema without alternatives, whose `properties` and `items` are finished. It has no type if it takes any. */
  single(schema: Schema, report: (change: string) => void): Schema;
  /** For finished alternatives. */
  union(options: Schema[], description: string | undefined): Schema;
}

const STRUCTURE = ['type', 'description', 'properties', 'required', 'items'];
const ANY_TYPE = TYPES.filter((type) => type !== 'integer');

const NUMBER_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
export const KEYWORDS_OF_TYPE: Record<string, string[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'contentEncoding', 'contentMediaType', 'contentSchema'],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems', 'contains', 'minContains', 'maxContains'],
  object: [
    ...['properties', 'required', 'additionalProperties', 'patternProperties', 'propertyNames'],
    ...['minProperties', 'maxProperties', 'dependentRequired', 'dependentSchemas'],
  ],
};

/** Leaves out the keywords that say nothing about values of these types. */
export function narrowTo(schema: Schema, types: string[]): Schema {
  const own = types.flatMap((type) => KEYWORDS_OF_TYPE[type] ?? []);
  const foreign = Object.values(KEYWORDS_OF_TYPE).flatMap((keywords) => keywords.filter((one) => !own.includes(one)));
  const items = types.includes('array') && { items: schema.items ?? {} };
  return { ...omit(schema, foreign), type: types.length === 1 ? types[0] : types, ...items };
}

/** Keeps these keywords, and says the others in the description. Those in `keptAndSaid` get both. */
function keepOnly(schema: Schema, kept: string[], keptAndSaid: string[] = []): Schema {
  return withSentences(pick(schema, [...kept, ...keptAndSaid]), restInWords(schema, kept));
}

function withDescriptionFirst(description: string | undefined, schema: Schema): Schema {
  return description ? withSentences({ ...schema, description }, [schema.description ?? []].flat()) : schema;
}

function geminiType(whole: Schema, type: string, report: (change: string) => void): Schema {
  const values = whole.enum?.filter((value) => allowsType([type], typeOfValue(value)));
  const schema: Schema = { ...narrowTo(whole, [type]), ...(values && { enum: values }) };
  if (Object.hasOwn(schema.properties ?? {}, ''))
    throw new EnglishRefusal('Gemini does not take an empty name for an argument');
  if (type === 'null') return { type };

  if (isEmpty(schema.properties ?? {})) delete schema.properties;
  const sent = [...STRUCTURE];
  if (type === 'string') sent.push('minLength');
  if (type === 'string' && schema.format === 'date-time' && !values) sent.push('format');
  // The SDK would write 1 as "1", and the model might then send that.
  if (values?.every((value) => typeof value === 'string' && value !== '')) sent.push('enum');
  else if (values) report('an enum with an empty string, or with other values than strings');
  return keepOnly(schema, sent);
}

/** The SDK's conversion for Gemini drops most keywords without a word, and Gemini refuses some of the rest. */
export const GEMINI: Dialect = {
  single(schema, report) {
    const types = schema.type ? typesOf(schema) : ANY_TYPE;
    if (types.length === 1 && types[0] !== 'null') return geminiType(schema, types[0] as string, report);
    const typed = pick(schema, ['enum', ...Object.values(KEYWORDS_OF_TYPE).flat()]);
    const [first, ...others] = types.map((type) => geminiType(typed, type, report));
    const shared = keepOnly(omit(schema, Object.keys(typed)), ['description']);
    return GEMINI.union([first as Schema, ...others], shared.description);
  },
  // Nothing may stand beside `anyOf`, so the first alternative carries the description, and null.
  union(options, description) {
    const flat = options.flatMap((option) => option.anyOf ?? [option]);
    const [first = { type: 'null' }, ...others] = flat.filter(({ type }) => type !== 'null');
    const isNullable = flat.some(({ type }) => type === 'null') && !typesOf(first).includes('null');
    const nullable = isNullable && {
      type: [...typesOf(first), 'null'],
      ...(first.enum && { enum: [...first.enum, null] }),
    };
    const leading = withDescriptionFirst(description, { ...first, ...nullable });
    return others.length ? { anyOf: [leading, ...others] } : leading;
  },
};

/** llama.cpp reads a bound as a 64-bit integer, and fails or hangs at the ends of that range. */
function usableBounds(schema: Schema): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  const lowest = Number(minimum ?? Number(exclusiveMinimum) + 1);
  const highest = Number(maximum ?? Number(exclusiveMaximum) - 1);
  // An absent bound is NaN here, and so never makes the range empty.
  const isEmptyRange = lowest > highest;
  return isEmptyRange ? [] : NUMBER_KEYWORDS.filter((keyword) => Number.isSafeInteger(schema[keyword]));
}

/**
 * What both Ollama and llama.cpp read. llama.cpp builds a grammar from the schema, and refuses the request if that
 * fails, as it does for many patterns and lengths.
 */
export const LOCAL_SERVERS: Dialect = {
  single(schema, report) {
    if (schema.pattern !== undefined) report('a pattern');
    const typed = schema.type ? schema : narrowTo(schema, ANY_TYPE);
    // llama.cpp takes this key for a reference wherever it stands.
    if (Object.hasOwn(schema.properties ?? {}, '$ref'))
      throw new EnglishRefusal('llama.cpp does not take the argument name "$ref"');
    const sent = holdsReference(schema.enum ?? []) ? STRUCTURE : [...STRUCTURE, 'enum'];
    // Ollama drops these, so they are said in words as well. Other servers hold the model to them.
    const finished = keepOnly(typed, sent, [...usableBounds(schema), 'format', 'additionalProperties']);
    // To llama.cpp, an object with `properties`, even with none in it, takes no other keys unless it says so.
    if (schema.patternProperties || schema.additionalProperties) return { ...finished, additionalProperties: true };
    return isEmpty(schema.properties ?? {}) ? omit(finished, ['properties']) : finished;
  },
  union(options, description) {
    const [only, ...others] = options;
    return only && !others.length
      ? withDescriptionFirst(description, only)
      : { anyOf: options, ...(description && { description }) };
  },
};
