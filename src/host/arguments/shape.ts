import { unescape as decodePercents } from 'node:querystring';
import { followPointer, isObject, type JsonObject } from '../../client/json.ts';
import { valuesOf } from '../models/schemas/schema.ts';

/**
 * What a value may be, by one or more schemas. Alternatives and conditions are all added together, so it allows more
 * than they do, and the server has the last word.
 */
export interface Shape {
  /** JSON Schema's names. With none, and no `values`, anything is allowed. */
  types: string[];
  /** Those that `enum` and `const` list. */
  values: unknown[];
  parts: JsonObject[];
  root: JsonObject;
}

/** Only within the schema: a URL is never fetched. */
function follow(reference: unknown, root: JsonObject): unknown {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  return followPointer(root, decodePercents(reference));
}

export function shapeOf(schemas: unknown[], root: JsonObject): Shape {
  // A set's loop also visits what is added to it, and only once, so a `$ref` in a circle ends.
  const found = new Set(schemas.filter(isObject));
  for (const { $ref, anyOf, oneOf, allOf, then, else: otherwise } of found) {
    for (const inner of [follow($ref, root), anyOf, oneOf, allOf, then, otherwise].flat())
      if (isObject(inner)) found.add(inner);
  }
  const parts = [...found];
  const types = parts.flatMap((part) => (valuesOf(part) ? [] : (part.type ?? []))).map(String);
  return { types: [...new Set(types)], values: parts.flatMap((part) => valuesOf(part) ?? []), parts, root };
}

export function itemShape({ parts, root }: Shape): Shape {
  return shapeOf(
    parts.flatMap(({ items, prefixItems }) => [items, prefixItems].flat()),
    root,
  );
}

export function propertyNames({ parts }: Shape): string[] {
  return [...new Set(parts.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : [])))];
}

/**
 * Gives nothing for a name that is not among those listed, unless the schema says that it takes others. JSON Schema
 * allows them by default, but most servers would drop a misspelt argument in silence and run without it.
 */
export function propertyShape({ parts, root }: Shape, name: string): Shape | undefined {
  const listed = parts.flatMap(({ properties }) =>
    isObject(properties) && Object.hasOwn(properties, name) ? [properties[name]] : [],
  );
  if (listed.length) return shapeOf(listed, root);
  // A server's patterns are not run, since one could take for ever.
  const others = parts
    .flatMap((part) => [part.additionalProperties, ...Object.values(part.patternProperties ?? {})])
    .filter(Boolean);
  const isClosed = parts.some((part) => part.properties !== undefined || part.additionalProperties === false);
  return others.length || !isClosed ? shapeOf(others, root) : undefined;
}
