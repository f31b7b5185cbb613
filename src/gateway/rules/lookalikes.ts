// Some servers, such as those written in Go, would take "YEN" for "yen", which a schema does not. That matters only
// where the schema looks for "yen": anywhere else, it would not see the right spelling either.

import { fold } from '../../base/text.ts';
import { isObject, type JsonObject, objectsIn } from '../../client/json.ts';

export interface Lookalike {
  written: string;
  meant: string;
}

export function findLookalike(keys: string[], named: string[]): Lookalike | undefined {
  const byFolded = new Map(named.map((name) => [fold(name), name]));
  for (const written of keys) {
    const meant = byFolded.get(fold(written));
    if (meant !== undefined && !named.includes(written)) return { written, meant };
  }
  return undefined;
}

const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isText = (value: unknown): value is string => typeof value === 'string';
const constantsOf = (schema: JsonObject): unknown[] => [schema.const, ...asList(schema.enum)];

/** A constant that is an object names its keys, as `properties` does. */
function schemaOfConstant(value: unknown): JsonObject | undefined {
  if (Array.isArray(value)) return { prefixItems: value.map(schemaOfConstant) };
  if (!isObject(value)) return undefined;
  return { properties: Object.fromEntries(Object.entries(value).map(([key, one]) => [key, schemaOfConstant(one)])) };
}

/** The schema, and all inside it that may judge the same value, whether or not their branch is taken. */
function withBranches(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return [];
  const branches = [
    ...[schema.allOf, schema.anyOf, schema.oneOf].flatMap(asList),
    ...[schema.not, schema.if, schema.then, schema.else],
    ...[schema.dependentSchemas, schema.dependencies].map(asObject).flatMap(Object.values),
    ...constantsOf(schema).map(schemaOfConstant),
  ];
  return [schema, ...branches.flatMap(withBranches)];
}

function keysNamedBy(schema: JsonObject): string[] {
  const dependencies = [schema.dependentRequired, schema.dependentSchemas, schema.dependencies].map(asObject);
  return [
    ...Object.keys(asObject(schema.properties)),
    ...asList(schema.required),
    ...dependencies.flatMap(Object.keys),
    ...dependencies.flatMap(Object.values).flatMap(asList),
    ...withBranches(schema.propertyNames).flatMap(constantsOf),
  ].filter(isText);
}

/** Every pattern is taken to match, which can only refuse more. */
function schemasForKey(schema: JsonObject, key: string): unknown[] {
  const properties = asObject(schema.properties);
  const byPattern = Object.values(asObject(schema.patternProperties));
  if (Object.hasOwn(properties, key)) return [properties[key], ...byPattern];
  return [schema.additionalProperties, schema.unevaluatedProperties, ...byPattern];
}

function schemasForItem(schema: JsonObject, index: number): unknown[] {
  const prefix = asList(schema.prefixItems);
  if (index < prefix.length) return [prefix[index], schema.contains];
  return [schema.items, schema.unevaluatedItems, schema.contains];
}

const hasReference = (schema: JsonObject): boolean =>
  ['$ref', '$dynamicRef', '$recursiveRef'].some((word) => word in schema);

/** The first key inside the value that differs only in case or width from one that the schema names at that place. */
export function findLookalikeInside(value: unknown, root: JsonObject): Lookalike | undefined {
  let namedAnywhere: string[] | undefined;

  /** A reference is not followed, so below one, every name in the whole schema counts at every depth. */
  function findBelowReference(part: unknown): Lookalike | undefined {
    namedAnywhere ??= objectsIn(root).flatMap(withBranches).flatMap(keysNamedBy);
    return findLookalike(objectsIn(part).flatMap(Object.keys), namedAnywhere);
  }

  function find(part: unknown, given: unknown[]): Lookalike | undefined {
    if (typeof part !== 'object' || part === null) return undefined;
    const schemas = given.flatMap(withBranches);
    if (!schemas.length) return undefined;
    const isList = Array.isArray(part);
    const here = isList ? undefined : findLookalike(Object.keys(part), schemas.flatMap(keysNamedBy));
    if (here) return here;
    for (const [key, inner] of Object.entries(part)) {
      const forInner = schemas.flatMap((one) => (isList ? schemasForItem(one, Number(key)) : schemasForKey(one, key)));
      const below = find(inner, forInner);
      if (below) return below;
    }
    return schemas.some(hasReference) ? findBelowReference(part) : undefined;
  }

  return find(value, [root]);
}
