// Servers in C#, Java and PHP write null for what is absent, and [] for an empty object. Only the protocol's shapes
// tell such a null or [] from one that is data, so this walks a value beside its Zod schema.
import type { z } from 'zod';
import { quote, shorten } from '../../base/text.ts';
import { isEmptyArray, isObject, isTooDeep, type JsonObject } from '../json.ts';
import { repairJsonSchema } from './json-schema.ts';

export type Shape = z.core.$ZodType;
type Definition = z.core.$ZodTypes['_zod']['def'];

/** Takes the path of a field, and what was written there, if anything. */
export type OnRepair = (path: string, written?: 'null' | '[]') => void;

interface Walk {
  onRepair: OnRepair;
  /** The first that was found. */
  problem?: string;
}

/** Repairs the object in place. Returns what is still wrong with it, if anything, as a phrase that names the field. */
export function readAs(shape: Shape, object: JsonObject, onRepair: OnRepair = () => {}, path = ''): string | undefined {
  const walk: Walk = { onRepair };
  visit(shape, object, path, walk);
  // The walk tries one option of a union, and another may fit.
  return walk.problem && (isTooDeep(object) || issueOf(shape, object)) ? walk.problem : undefined;
}

function definitionOf(shape: Shape): Definition {
  return (shape as z.core.$ZodTypes)._zod.def;
}

function issueOf(shape: Shape, value: unknown): z.core.$ZodIssue | undefined {
  return (shape as z.ZodType).safeParse(value).error?.issues[0];
}

/** Any JSON value. Nothing in it is touched. */
function isData(shape: Shape): boolean {
  const definition = definitionOf(shape);
  if (definition.type === 'optional') return isData(definition.innerType);
  return ['unknown', 'any', 'lazy'].includes(definition.type);
}

/** Not by parsing a null, which a coerced number would take as 0. */
function allowsNull(shape: Shape): boolean {
  const definition = definitionOf(shape);
  if (definition.type === 'optional') return allowsNull(definition.innerType);
  if (definition.type === 'union') return definition.options.some(allowsNull);
  return isData(shape) || definition.type === 'null' || definition.type === 'nullable';
}

function isRequired(shape: Shape): boolean {
  return shape._zod.optin === undefined && !isData(shape);
}

function join(path: string, key: string): string {
  return path ? `${path}.${shorten(key, 60)}` : shorten(key, 60);
}

/** Returns the value to keep. */
function visit(shape: Shape, value: unknown, path: string, walk: Walk): unknown {
  if (isData(shape) || (value === null && allowsNull(shape))) return value;
  const definition = definitionOf(shape);
  if (definition.type === 'catch') return visit(definition.innerType, value, path, { onRepair: walk.onRepair });
  if ('innerType' in definition) return visit(definition.innerType, value, path, walk);
  if (definition.type === 'union') return visit(closestOption(shape, value), value, path, walk);

  if (definition.type === 'array' && Array.isArray(value)) {
    for (const [index, item] of value.entries())
      value[index] = visit(definition.element, item, `${path}[${index}]`, walk);
    return value;
  }
  if ((definition.type === 'object' || definition.type === 'record') && (isObject(value) || isEmptyArray(value))) {
    if (!isObject(value)) walk.onRepair(path, '[]');
    const object = isObject(value) ? value : {};
    if (definition.type === 'object') visitObject(definition, object, path, walk);
    else for (const key of Object.keys(object)) visitField(definition.valueType, object, key, path, walk);
    return object;
  }
  walk.problem ??= problemOf(shape, value, path);
  return value;
}

function visitObject({ shape, catchall }: z.core.$ZodObjectDef, object: JsonObject, path: string, walk: Walk): void {
  for (const [key, field] of Object.entries(shape)) {
    fillIn(field, object, key, path, walk);
    if (object[key] !== undefined) visitField(field, object, key, path, walk);
    if (object[key] === undefined && isRequired(field)) walk.problem ??= `${join(path, key)} is missing`;
  }
  // The other fields of an open object, such as `_meta`, are data.
  if (catchall && isData(catchall)) return;
  for (const key of Object.keys(object).filter((name) => !Object.hasOwn(shape, name))) {
    if (object[key] === null) remove(object, key, path, walk);
    else if (catchall) walk.problem ??= `${join(path, key)} does not belong there`;
  }
}

function visitField(shape: Shape, object: JsonObject, key: string, path: string, walk: Walk): void {
  if (isData(shape)) return;
  // Apps demand structured content from a tool that has an output schema, even an empty one.
  const isAbsent = object[key] === null ? !allowsNull(shape) : key === 'outputSchema' && isEmptyArray(object[key]);
  if (isAbsent) {
    remove(object, key, path, walk);
    return;
  }
  const at = join(path, key);
  if (key === 'inputSchema' || key === 'outputSchema') object[key] = repairJsonSchema(object[key], at, walk.onRepair);
  object[key] = visit(shape, object[key], at, walk);
}

function remove(object: JsonObject, key: string, path: string, walk: Walk): void {
  walk.onRepair(join(path, key), object[key] === null ? 'null' : '[]');
  delete object[key];
}

/** An absent field gets its default. A null for a required list or map stands for an empty one. */
function fillIn(shape: Shape, object: JsonObject, key: string, path: string, walk: Walk): void {
  const definition = definitionOf(shape);
  const isNull = object[key] === null;
  if (definition.type === 'default' && (isNull || object[key] === undefined)) object[key] = definition.defaultValue;
  else if (definition.type === 'array' && isNull) object[key] = [];
  else if (definition.type === 'record' && isNull) object[key] = {};
  else return;
  walk.onRepair(join(path, key), isNull ? 'null' : undefined);
}

function optionsOf(shape: Shape): Shape[] {
  const definition = definitionOf(shape);
  return definition.type === 'union' ? definition.options.flatMap(optionsOf) : [shape];
}

function closestOption(union: Shape, value: unknown): Shape {
  const scored = optionsOf(union).map((option) => ({ option, distance: distanceOf(option, value) }));
  return scored.reduce((best, next) => (next.distance < best.distance ? next : best)).option;
}

/** Counts the required fields that are missing. A wrong kind of value, or a wrong tag such as `type`, outweighs them. */
function distanceOf(shape: Shape, value: unknown): number {
  const WRONG_KIND = 100;
  const definition = definitionOf(shape);
  if (definition.type === 'array') return Array.isArray(value) ? 0 : WRONG_KIND;
  if (shape._zod.values) return (shape._zod.values as Set<unknown>).has(value) ? 0 : WRONG_KIND;
  if (definition.type !== 'object') return issueOf(shape, value) ? WRONG_KIND : 0;
  if (!isObject(value)) return WRONG_KIND;
  let distance = 0;
  for (const [key, field] of Object.entries(definition.shape).filter(([, inner]) => isRequired(inner))) {
    if (value[key] === undefined || value[key] === null) distance += 1;
    else if (field._zod.values || definitionOf(field).type === 'object') distance += distanceOf(field, value[key]);
  }
  return distance;
}

function withArticle(kind: string): string {
  const word = { record: 'object', array: 'list', int: 'whole number' }[kind] ?? kind;
  return word === 'object' ? 'an object' : `a ${word}`;
}

/** Quotes only a value that should be one of a few words, since any other may be a token. */
function problemOf(shape: Shape, value: unknown, path: string): string | undefined {
  const issue = issueOf(shape, value);
  if (!issue) return undefined;
  const kind = value === null ? 'null' : withArticle(Array.isArray(value) ? 'array' : typeof value);
  if (issue.code === 'invalid_type') return `${path} is ${kind}, not ${withArticle(issue.expected)}`;
  if (issue.code === 'invalid_value')
    return `${path} is ${typeof value === 'string' ? quote(value) : kind}, which is not allowed there`;
  return `${path} is not valid (${issue.message})`;
}
