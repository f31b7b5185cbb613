import { definitionOf } from './references.ts';
import {
  ANNOTATIONS,
  allowsType,
  type Definitions,
  distinct,
  isEmpty,
  mapValues,
  omit,
  pick,
  SCHEMA_MAPS,
  SCHEMAS_OR_BOOLEANS,
  type Schema,
  typesOf,
  unionOf,
  valuesOf,
  withSentences,
} from './schema.ts';
import { inWords, restInWords } from './words.ts';

/** The keywords of a group depend on each other, so those of two schemas can't be mixed. */
const GROUPS = [
  ['if', 'then', 'else'],
  ['contains', 'minContains', 'maxContains'],
  ['prefixItems', 'items'],
];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function combineMaps(first: Record<string, Schema>, second: Record<string, Schema>): Record<string, Schema> {
  return mapValues({ ...first, ...second }, (inner, name) => {
    const other = Object.hasOwn(first, name) ? (first[name] as Schema) : inner;
    return other === inner || isSame(other, inner) ? inner : { allOf: [other, inner] };
  });
}

/** One value for a keyword that two schemas have, or undefined if there is no such value. */
function combineValues(keyword: string, first: Schema, second: Schema): unknown {
  const [a, b] = [first[keyword], second[keyword]];
  if (keyword === 'allOf' || keyword === 'required') return distinct([a, b].flat());
  if (isSame(a, b)) return a;
  if (keyword === 'description') return `${a}\n${b}`;
  // The first is the more specific: a property's own, before its definition's.
  if (ANNOTATIONS.includes(keyword)) return a;
  if (keyword === 'items' || SCHEMAS_OR_BOOLEANS.includes(keyword)) {
    if (a === false || b === false) return false;
    return { allOf: [a, b].filter((inner) => inner !== true) };
  }
  if (SCHEMA_MAPS.includes(keyword)) return combineMaps(a as Record<string, Schema>, b as Record<string, Schema>);
  if (keyword === 'type') {
    const inBoth = (type: string): boolean => allowsType(typesOf(first), type) && allowsType(typesOf(second), type);
    const types = distinct([...typesOf(first), ...typesOf(second)]).filter(inBoth);
    return types.length > 1 ? types : types[0];
  }
  return undefined;
}

/** A schema for the values that both take. Its `allOf` holds what could not be said in one place. */
export function intersect(first: Schema, second: Schema): Schema {
  const clashing = GROUPS.filter(([leader = '']) => leader in first && leader in second).flat();
  const both = { ...first };
  for (const keyword of Object.keys(omit(second, clashing))) {
    const value = Object.hasOwn(first, keyword) ? combineValues(keyword, first, second) : second[keyword];
    if (value === undefined) clashing.push(keyword);
    else both[keyword] = value;
  }
  return clashing.length ? { ...both, allOf: [...(both.allOf ?? []), pick(second, clashing)] } : both;
}

/** By halves, since adding one at a time would copy the growing result each time. */
function intersectAll(schemas: Schema[]): Schema {
  if (schemas.length === 1) return schemas[0] as Schema;
  const half = Math.ceil(schemas.length / 2);
  return intersect(intersectAll(schemas.slice(0, half)), intersectAll(schemas.slice(half)));
}

/** Takes a schema's `$ref` and `allOf` into it. `followed` gains each reference that was followed. */
export function flatten(schema: Schema, definitions: Definitions, followed = new Set<string>()): Schema {
  const { $ref, allOf = [], ...own } = schema;
  const parts = [...allOf];
  if ($ref && !followed.has($ref)) {
    followed.add($ref);
    parts.unshift(definitionOf($ref, definitions));
  }
  return intersectAll([own, ...parts.map((part) => flatten(part, definitions, followed))]);
}

/** Such as `(kind = "user", id, optionally name)`. */
function describeAlternative({ properties = {}, required = [] }: Schema): string {
  const needed = new Set(required);
  const names = distinct([...required, ...Object.keys(properties)]).map((name) => {
    const values = valuesOf(properties[name] ?? {});
    const value = values ? ` = ${values.map((one) => JSON.stringify(one)).join(' or ')}` : '';
    return `${needed.has(name) ? '' : 'optionally '}${name}${value}`;
  });
  return `(${names.join(', ')})`;
}

/** Whether `describeAlternative` and the gathered properties say all that there is to say. */
function isPlainAlternative(alternative: Schema): boolean {
  return restInWords(alternative, [...ANNOTATIONS, 'properties', 'required', 'additionalProperties']).length === 0;
}

/** Makes one object of one that has alternatives. It gets the properties of them all, and says which go together. */
export function gatherAlternatives(
  object: Schema,
  flattenOne: (alternative: Schema) => Schema,
): { schema: Schema; sentences: string[] } {
  const own = object.properties ?? {};
  const variants = new Map<string, Schema[]>();
  const sentences: string[] = [];

  function gather(alternatives: Schema[] = []): Schema[] {
    const flat = alternatives.map(flattenOne).filter(({ type = 'object' }) => [type].flat().includes('object'));
    for (const { properties = {}, anyOf, oneOf } of flat) {
      for (const [name, inner] of Object.entries(properties)) {
        if (!variants.has(name)) variants.set(name, []);
        variants.get(name)?.push(inner);
      }
      gather(anyOf);
      gather(oneOf);
    }
    return flat;
  }

  for (const keyword of ['oneOf', 'anyOf'] as const) {
    const alternatives = gather(object[keyword]);
    if (!alternatives.length) continue;
    const sets = alternatives.map(describeAlternative);
    const isPlain = alternatives.every(isPlainAlternative) && distinct(sets).length === sets.length;
    const howMany = keyword === 'oneOf' ? 'one' : 'at least one';
    if (isPlain) sentences.push(`Give ${howMany} of these sets of arguments: ${sets.join(' or ')}.`);
    else sentences.push(...inWords(object, [keyword]));
    for (const [index, { description }] of alternatives.entries())
      if (isPlain && description) sentences.push(`${sets[index]}: ${description}`);
  }
  // `flatten` leaves a second set of alternatives there.
  for (const { anyOf, oneOf } of object.allOf ?? []) gather([...(anyOf ?? []), ...(oneOf ?? [])]);

  const gathered = mapValues(Object.fromEntries(variants), (all, name) => {
    const inner = Object.hasOwn(own, name) && own[name];
    if (!inner) return unionOf(all);
    const limits = distinct(all).filter(
      (variant) => !isEmpty(variant) && !valuesOf(variant) && !isSame(variant, inner),
    );
    return withSentences(
      inner,
      limits.map((limit) => `In some sets of arguments it must also match ${JSON.stringify(limit)}.`),
    );
  });
  const schema = { ...omit(object, ['oneOf', 'anyOf']), type: 'object', properties: { ...own, ...gathered } };
  return { schema, sentences };
}
