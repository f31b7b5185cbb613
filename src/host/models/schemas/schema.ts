import { isObject, type JsonObject } from '../../../client/json.ts';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** A schema after `repair`: valid JSON Schema 2020-12, in which each `$ref` names one of the root's `$defs`. */
export interface Schema extends JsonObject {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  pattern?: string;
  $ref?: string;
}

export type Definitions = Map<string, Schema>;

export const REFERENCE_PREFIX = '#/$defs/';

/** They describe a value and forbid none. */
export const ANNOTATIONS = ['description', 'title', 'default', 'examples', 'deprecated'];
export const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas'];
export const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
/** Every provider takes `true` and `false` for these. */
export const SCHEMAS_OR_BOOLEANS = ['additionalProperties', 'unevaluatedProperties', 'unevaluatedItems'];
export const SINGLE_SCHEMAS = [
  ...SCHEMAS_OR_BOOLEANS,
  ...['items', 'contains', 'propertyNames', 'contentSchema', 'not', 'if', 'then', 'else'],
];

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function pick(schema: Schema, keywords: string[]): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => keywords.includes(keyword)));
}

export function omit(schema: Schema, keywords: string[]): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)));
}

/** Values such as a `default` are data, and stay as they are even if they look like schemas. */
export function mapSubschemas(schema: Schema, change: (inner: Schema) => Schema): Schema {
  return mapValues(schema, (value, keyword) => {
    if (SCHEMA_MAPS.includes(keyword)) return mapValues(value as Record<string, Schema>, (inner) => change(inner));
    if (SCHEMA_LISTS.includes(keyword)) return (value as Schema[]).map((inner) => change(inner));
    return SINGLE_SCHEMAS.includes(keyword) && isObject(value) ? change(value) : value;
  });
}

export function subschemasOf(schema: Schema): Schema[] {
  const found: Schema[] = [];
  mapSubschemas(schema, (inner) => {
    found.push(inner);
    return inner;
  });
  return found;
}

export function typesOf({ type }: Schema): string[] {
  return [type ?? []].flat();
}

export function typeOfValue(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

export function allowsType(types: string[], type: string): boolean {
  return types.includes(type) || (type === 'integer' && types.includes('number'));
}

/** Those that `const` or `enum` lists. */
export function valuesOf(schema: JsonObject): unknown[] | undefined {
  if ('const' in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

export function isEmpty(value: object): boolean {
  return Object.keys(value).length === 0;
}

export function takesNothing({ not }: Schema): boolean {
  return not !== undefined && isEmpty(not);
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

export function unionOf(schemas: Schema[]): Schema {
  const options = distinct(schemas);
  return options.length === 1 ? (options[0] as Schema) : { anyOf: options };
}

export function withSentences(schema: Schema, sentences: string[]): Schema {
  if (!sentences.length) return schema;
  return { ...schema, description: [schema.description, sentences.join(' ')].filter(Boolean).join('\n') };
}
