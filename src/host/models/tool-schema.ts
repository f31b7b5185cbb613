import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount, quote } from '../../base/text.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import type { Provider } from './choice.ts';

const MAX_CHARACTERS = 50_000;
const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const NAMED_SCHEMAS = ['properties', 'patternProperties', '$defs', 'definitions'];
const NESTED_SCHEMAS = [
  'items',
  'prefixItems',
  'additionalProperties',
  'anyOf',
  'oneOf',
  'allOf',
  'not',
  'if',
  'then',
  'else',
];

export const PLAIN_KEY = /^[\w.-]{1,64}$/;

/**
 * A provider refuses the whole request for one schema that it doesn't take. This returns one that it does, with a
 * note for the description if it had to be loosened, or throws a refusal with the reason.
 */
export function adaptSchema(original: JsonObject, provider?: Provider): { schema: JsonObject; note: string } {
  if (JSON.stringify(original).length > MAX_CHARACTERS)
    throw new EnglishRefusal(`its schema is over ${formatCount(MAX_CHARACTERS)} characters`);
  const root = repair(original, original) as JsonObject;
  const { $schema, $ref, oneOf, anyOf, allOf, not, enum: _, ...rest } = root;
  const list = (schemas: unknown): JsonObject[] =>
    [schemas ?? []]
      .flat()
      .filter(isObject)
      .map((schema) => ({ ...follow(schema.$ref, root), ...schema }));
  const always = [rest, follow($ref, root) ?? {}, ...list(allOf)];
  const alternatives = [...list(oneOf), ...list(anyOf)];

  const variants = new Map<string, unknown[]>();
  for (const [key, schema] of [...always, ...alternatives].flatMap(({ properties }) =>
    Object.entries(properties ?? {}),
  )) {
    if (provider === 'anthropic' && !PLAIN_KEY.test(key))
      throw new EnglishRefusal(`Anthropic does not take the argument name ${quote(key)}`);
    const known = variants.get(key) ?? [];
    if (!known.some((other) => JSON.stringify(other) === JSON.stringify(schema))) variants.set(key, [...known, schema]);
  }
  const properties = Object.fromEntries(
    [...variants].map(([key, all]) => [key, all.length > 1 ? { anyOf: all } : all[0]]),
  );
  const required = [...new Set(always.flatMap((schema) => schema.required ?? []))];
  const choices = alternatives.map(
    (schema) => `(${[schema.required ?? Object.keys(schema.properties ?? {})].flat().join(', ')})`,
  );
  return {
    schema: { ...rest, type: 'object', properties, ...(required.length && { required }) },
    note: choices.length ? `\nGive one of these sets of arguments: ${choices.join(' or ')}.` : '',
  };
}

/** Resolves a `$ref` within the schema. A URL in a `$ref` is never fetched. */
function follow(reference: unknown, root: JsonObject): JsonObject | undefined {
  if (reference === undefined) return undefined;
  const [start, ...steps] = String(reference).split('/');
  const target = steps
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((inner, step) => (inner as JsonObject | undefined)?.[step], root);
  if (start !== '#' || !isObject(target))
    throw new EnglishRefusal(`its $ref ${quote(String(reference))} points outside its schema`);
  return target;
}

function repair(schema: unknown, root: JsonObject): unknown {
  if (Array.isArray(schema)) return schema.map((inner) => repair(inner, root));
  if (typeof schema === 'boolean') return schema;
  if (!isObject(schema)) throw new EnglishRefusal(`its schema has ${JSON.stringify(schema)} where a schema belongs`);
  const types = [schema.type ?? []].flat();
  const unknown = types.find((type) => !TYPES.includes(type as string));
  if (unknown !== undefined) throw new EnglishRefusal(`its schema has the unknown type ${JSON.stringify(unknown)}`);
  follow(schema.$ref, root);

  const repaired = { ...schema };
  for (const key of NESTED_SCHEMAS) if (schema[key] !== undefined) repaired[key] = repair(schema[key], root);
  for (const key of NAMED_SCHEMAS) {
    const named = schema[key];
    if (isObject(named))
      repaired[key] = Object.fromEntries(Object.entries(named).map(([name, inner]) => [name, repair(inner, root)]));
  }
  // Spellings of older drafts, which 2020-12 rejects.
  if (!Array.isArray(repaired.required)) delete repaired.required;
  for (const key of ['exclusiveMinimum', 'exclusiveMaximum'])
    if (typeof repaired[key] === 'boolean') delete repaired[key];
  if (Array.isArray(repaired.items)) repaired.items = repaired.items.length ? { anyOf: repaired.items } : {};
  // OpenAI and Gemini need this.
  if (types.includes('array')) repaired.items ??= {};
  return repaired;
}
