import { EnglishRefusal } from '../../../base/refusal.ts';
import { quote, shorten } from '../../../base/text.ts';
import { isObject, type JsonObject } from '../../../client/json.ts';
import { holdsReference, References, refuseEndlessReferences } from './references.ts';
import {
  type Definitions,
  distinct,
  mapValues,
  omit,
  SCHEMA_LISTS,
  SCHEMA_MAPS,
  SCHEMAS_OR_BOOLEANS,
  type Schema,
  SINGLE_SCHEMAS,
  TYPES,
  typesOf,
  withSentences,
} from './schema.ts';

export interface Repaired {
  root: Schema;
  definitions: Definitions;
  /** The keywords that had a value which no draft allows. */
  faults: Set<string>;
  /** What was valid, but is refused or misread by the providers that read only a part of JSON Schema. */
  unportable: Set<string>;
}

const REFERENCES = ['$ref', '$dynamicRef', '$recursiveRef'];
/** They serve references, which are resolved here, or they speak to other readers than a model. */
const DROPPED = [
  ...['$schema', '$vocabulary', '$comment', '$defs', 'definitions', '__proto__'],
  ...['$id', 'id', '$anchor', '$dynamicAnchor', '$recursiveAnchor'],
];
const MEANINGLESS_WITHOUT = { if: ['then', 'else'], contains: ['minContains', 'maxContains'] };

const isString = (value: unknown): value is string => typeof value === 'string';
const isNames = (value: unknown): boolean => Array.isArray(value) && value.every(isString);

const VALUE_RULES: [keywords: string[], isValid: (value: unknown) => boolean][] = [
  [['title', 'description', 'format', 'pattern', 'contentEncoding', 'contentMediaType'], isString],
  [['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'], Number.isFinite],
  [['multipleOf'], (value) => Number.isFinite(value) && Number(value) > 0],
  [
    ['Length', 'Items', 'Properties', 'Contains'].flatMap((what) => [`min${what}`, `max${what}`]),
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ],
  [['uniqueItems', 'deprecated', 'readOnly', 'writeOnly'], (value) => typeof value === 'boolean'],
  [['enum', 'examples'], Array.isArray],
  [['required'], isNames],
  [['dependentRequired'], (value) => isObject(value) && Object.values(value).every(isNames)],
  [SCHEMA_MAPS, isObject],
  [SCHEMA_LISTS, (value) => Array.isArray(value) && value.length > 0],
];
const VALUE_CHECKS = new Map(VALUE_RULES.flatMap(([keywords, check]) => keywords.map((keyword) => [keyword, check])));

/** Servers in some languages write null for what they leave out, and `[]` for `{}`. */
function isAbsent(keyword: string, value: unknown): boolean {
  if (value === null) return keyword !== 'const' && keyword !== 'default';
  return Array.isArray(value) && !value.length && [...SCHEMA_MAPS, ...SCHEMA_LISTS, 'type', 'items'].includes(keyword);
}

/** Respells what OpenAPI and the drafts before 2020-12 say in other ways. */
function modernize(given: JsonObject): JsonObject {
  const present = Object.entries(given).filter(([key, value]) => !isAbsent(key, value) && !DROPPED.includes(key));
  const { nullable, additionalItems, dependencies, ...schema } = Object.fromEntries(present);
  if (nullable === true && schema.type) schema.type = [schema.type, 'null'].flat();
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = additionalItems ?? {};
  }
  if (schema.items === false) {
    schema.items = {};
    const length = Array.isArray(schema.prefixItems) ? schema.prefixItems.length : 0;
    schema.maxItems = Number(schema.maxItems) < length ? schema.maxItems : length;
  }
  for (const [exclusive, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (typeof schema[exclusive] !== 'boolean') continue;
    if (schema[exclusive] && bound in schema) {
      schema[exclusive] = schema[bound];
      delete schema[bound];
    } else delete schema[exclusive];
  }
  for (const [name, needs] of Object.entries(isObject(dependencies) ? dependencies : {})) {
    const keyword = Array.isArray(needs) ? 'dependentRequired' : 'dependentSchemas';
    schema[keyword] = { ...(schema[keyword] as JsonObject), [name]: needs };
  }
  if (typeof schema.required === 'boolean') delete schema.required;
  const markedRequired = Object.entries(isObject(schema.properties) ? schema.properties : {}).flatMap(
    ([name, inner]) => (isObject(inner) && inner.required === true ? name : []),
  );
  if (markedRequired.length) schema.required = [schema.required ?? [], markedRequired].flat();
  for (const [keyword, followers] of Object.entries(MEANINGLESS_WITHOUT))
    if (!(keyword in schema)) for (const follower of followers) delete schema[follower];
  return schema;
}

function checkedType(type: unknown): string | string[] {
  const types = distinct([type].flat());
  const unknown = types.find((one) => !TYPES.includes(one as string));
  if (unknown !== undefined)
    throw new EnglishRefusal(`its schema has the unknown type ${shorten(JSON.stringify(unknown), 80)}`);
  return (types.length === 1 ? types[0] : types) as string | string[];
}

/** Makes a server's schema valid JSON Schema 2020-12 that is whole in itself, or throws a refusal with the reason. */
export function repair(original: JsonObject): Repaired {
  const references = new References(original);
  const faults = new Set<string>();
  const unportable = new Set<string>();

  function repairValue(keyword: string, value: unknown): unknown {
    if (keyword === 'type') return checkedType(value);
    if (keyword === 'required' || keyword === 'enum') return distinct(value as unknown[]);
    if (keyword === 'dependentRequired') return mapValues(value as Record<string, string[]>, distinct);
    if (SCHEMA_MAPS.includes(keyword)) return mapValues(value as JsonObject, repairSchema);
    if (SCHEMA_LISTS.includes(keyword)) return (value as unknown[]).map(repairSchema);
    if (SCHEMAS_OR_BOOLEANS.includes(keyword) && typeof value === 'boolean') return value;
    return SINGLE_SCHEMAS.includes(keyword) ? repairSchema(value) : value;
  }

  function repairSchema(given: unknown): Schema {
    if (typeof given === 'boolean') unportable.add('true or false as a schema');
    if (given === true || (Array.isArray(given) && !given.length)) return {};
    if (given === false) return { not: {} };
    if (!isObject(given))
      throw new EnglishRefusal(`its schema has ${shorten(JSON.stringify(given), 80)} where a schema belongs`);

    const modern = modernize(given);
    const schema: Schema = {};
    const sentences: string[] = [];
    for (const [keyword, value] of Object.entries(modern)) {
      if (REFERENCES.includes(keyword)) schema.$ref = references.rewrite(String(value));
      else if (VALUE_CHECKS.get(keyword)?.(value) === false) {
        faults.add(keyword);
        sentences.push(`The server also says ${keyword}: ${JSON.stringify(value)}.`);
      } else schema[keyword] = repairValue(keyword, value);
    }
    if (schema.$ref && !/^#\/(\$defs|definitions)\/[^/]+$/.test(String(given.$ref)))
      unportable.add('a $ref to something other than a definition');
    // The AI SDK won't parse a model's answer that has this key.
    if (Object.hasOwn(schema.properties ?? {}, '__proto__') || schema.required?.includes('__proto__'))
      throw new EnglishRefusal(`no argument can have the name ${quote('__proto__')}`);
    // OpenAI and Gemini need this.
    if (typesOf(schema).includes('array')) schema.items ??= {};
    // OpenAPI's `components` and the like: what they held is now under `$defs`, and their own `$ref`s are stale.
    const containers = Object.keys(schema).filter((keyword) => isUnknown(keyword) && holdsReference(schema[keyword]));
    if (schema.enum?.length === 0)
      return withSentences({ ...omit(schema, ['enum', ...containers]), not: {} }, sentences);
    return withSentences(omit(schema, containers), sentences);
  }

  const root = repairSchema(original);
  const definitions: Definitions = new Map();
  for (const [target, name] of references.names) definitions.set(name, repairSchema(target));
  refuseEndlessReferences(definitions);
  return { root, definitions, faults, unportable };
}

function isUnknown(keyword: string): boolean {
  return !VALUE_CHECKS.has(keyword) && ![...SINGLE_SCHEMAS, 'const', 'default'].includes(keyword);
}
