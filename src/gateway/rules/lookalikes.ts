// Some servers, such as those written in Go, would take "YEN" for "yen", which a schema does not. That matters only
// where the schema looks for "yen": anywhere else, it would not see the right spelling either.

import { fold } from '../../base/text.ts';
import { isObject, type JsonObject, objectsIn } from '../../client/json.ts';

export interface Lookalike {
  written: string;
  meant: string;
}

interface Names {
  exact: Set<string>;
  byFolded: Map<string, string>;
}

function namesOf(named: string[]): Names {
  return { exact: new Set(named), byFolded: new Map(named.map((name) => [fold(name), name])) };
}

function findAmong(keys: string[], { exact, byFolded }: Names): Lookalike | undefined {
  for (const written of keys) {
    const meant = byFolded.get(fold(written));
    if (meant !== undefined && !exact.has(written)) return { written, meant };
  }
  return undefined;
}

export function findLookalike(keys: string[], named: string[]): Lookalike | undefined {
  return findAmong(keys, namesOf(named));
}

const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isText = (value: unknown): value is string => typeof value === 'string';
const hasReference = (schema: JsonObject): boolean =>
  ['$ref', '$dynamicRef', '$recursiveRef'].some((word) => word in schema);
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

function keysNamedBy(schema: JsonObject, root: JsonObject): string[] {
  const forKeys = withBranches(schema.propertyNames);
  const dependencies = [schema.dependentRequired, schema.dependentSchemas, schema.dependencies].map(asObject);
  return [
    ...Object.keys(asObject(schema.properties)),
    ...asList(schema.required),
    ...dependencies.flatMap(Object.keys),
    ...dependencies.flatMap(Object.values).flatMap(asList),
    ...(forKeys.some(hasReference) ? objectsIn(root) : forKeys).flatMap(constantsOf),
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

/** References are not followed, and a pattern names no key. */
function mayJudgeUnnamedKeys(schema: JsonObject): boolean {
  const hasKeyPattern = withBranches(schema.propertyNames).some((one) => 'pattern' in one);
  return hasReference(schema) || hasKeyPattern || 'patternProperties' in schema;
}

/** What a schema says at one place in a value. A list's items and an object's unnamed keys each share one. */
interface Place {
  schemas: JsonObject[];
  names: Names;
  /** From here down, every name in the whole schema counts. */
  countsAllNames: boolean;
  tupleLength: number;
  inner: Map<string | number | undefined, Place>;
}

function placeOf(given: unknown[], root: JsonObject): Place {
  const schemas = given.flatMap(withBranches);
  return {
    schemas,
    names: namesOf(schemas.flatMap((schema) => keysNamedBy(schema, root))),
    countsAllNames: schemas.some(mayJudgeUnnamedKeys),
    tupleLength: schemas.reduce((longest, { prefixItems }) => Math.max(longest, asList(prefixItems).length), 0),
    inner: new Map(),
  };
}

function idOf({ names, tupleLength }: Place, key: string | number): string | number | undefined {
  if (typeof key === 'number') return Math.min(key, tupleLength);
  return names.exact.has(key) ? key : undefined;
}

function placeInside(outer: Place, key: string | number, root: JsonObject): Place {
  const isItem = typeof key === 'number';
  const id = idOf(outer, key);
  const known = outer.inner.get(id);
  if (known) return known;
  const schemas = outer.schemas.flatMap((one) => (isItem ? schemasForItem(one, key) : schemasForKey(one, key)));
  const place = placeOf(schemas, root);
  outer.inner.set(id, place);
  return place;
}

/** The first key inside the value that differs only in case or width from one that the schema names at that place. */
export function findLookalikeInside(value: unknown, root: JsonObject): Lookalike | undefined {
  let allNames: Names | undefined;

  function findAmongAllNames(keys: string[]): Lookalike | undefined {
    allNames ??= namesOf(
      objectsIn(root)
        .flatMap(withBranches)
        .flatMap((schema) => keysNamedBy(schema, root)),
    );
    return findAmong(keys, allNames);
  }

  function find(part: unknown, place: Place, inherited: boolean): Lookalike | undefined {
    const countsAllNames = inherited || place.countsAllNames;
    if (!place.schemas.length && !countsAllNames) return undefined;
    const keys = Object.keys(asObject(part));
    const here = findAmong(keys, place.names) ?? (countsAllNames ? findAmongAllNames(keys) : undefined);
    if (here) return here;
    for (const [key, inner] of Array.isArray(part) ? part.entries() : Object.entries(asObject(part))) {
      const below = find(inner, placeInside(place, key, root), countsAllNames);
      if (below) return below;
    }
    return undefined;
  }

  return find(value, placeOf([root], root), false);
}
