import { isObject } from '../../../client/json.ts';
import type { Budget } from './budget.ts';
import { flatten, gatherAlternatives, intersect } from './combine.ts';
import { type Dialect, KEYWORDS_OF_TYPE, narrowTo } from './dialects.ts';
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
  type Schema,
  subschemasOf,
  takesNothing,
  typeOfValue,
  typesOf,
  unionOf,
  valuesOf,
  withSentences,
} from './schema.ts';
import { inWords } from './words.ts';

const SMALL_ENUM = 100;

export interface SimplifyContext {
  dialect: Dialect;
  definitions: Definitions;
  /** Below this many levels, a schema is given as text. */
  maxDepth: number;
  budget: Budget;
  report(change: string): void;
}

interface Place {
  depth: number;
  /** The references that are being written out around this place. */
  within: string[];
}

/** Settles which types and values a schema takes, where it leaves that to be inferred. */
function withTypes(given: Schema): Schema {
  const schema = omit(given, ['const', 'enum']);
  const declared = typesOf(given);
  const values = valuesOf(given)?.filter((value) => !declared.length || allowsType(declared, typeOfValue(value)));
  if (values?.length) {
    const types = distinct(values.map(typeOfValue));
    const widest = types.filter((type) => type !== 'integer' || !types.includes('number'));
    // A property's title mostly repeats its name, but that of a single value says what the value means.
    const title = values.length === 1 && !given.description && given.title && { description: String(given.title) };
    return narrowTo({ ...schema, ...(title || {}), enum: values }, widest);
  }
  // Values of another type than the declared one are a mistake, such as an array's enum that is meant for its items.
  const mistaken = values ? [`The server lists these values: ${JSON.stringify(valuesOf(given))}.`] : [];
  const implied = ['object', 'array'].filter((type) => KEYWORDS_OF_TYPE[type]?.some((keyword) => keyword in schema));
  const types = declared.length ? declared : implied;
  return withSentences(types.length ? narrowTo(schema, types) : schema, mistaken);
}

/** For what is recursive or too deep. The model still learns all of it, from the description. */
function asText(schema: Schema, { dialect, definitions, report }: SimplifyContext): Schema {
  let target = schema;
  while (!target.type && target.$ref) target = definitionOf(target.$ref, definitions);
  const sentence = `Must match the JSON Schema ${JSON.stringify(omit(schema, ['description']))}.`;
  const outline = withTypes({ ...pick(target, ['type']), ...pick(schema, ['description']) });
  return dialect.single(withSentences(outline, [sentence]), report);
}

function simplifyUnion(schema: Schema, place: Place, context: SimplifyContext): Schema {
  const keyword = schema.anyOf ? 'anyOf' : 'oneOf';
  const shared = omit(schema, [keyword, ...ANNOTATIONS]);
  const sharesType = (option: Schema): boolean =>
    !shared.type || !option.type || !intersect(pick(shared, ['type']), pick(option, ['type'])).allOf;
  const all = schema[keyword] ?? [];
  const possible = all.filter((option) => !takesNothing(option) && sharesType(option));
  const options = (possible.length ? possible : all).map((option) => {
    context.budget.charge(shared);
    const whole = isEmpty(shared) ? option : { ...shared, allOf: [option, ...(shared.allOf ?? [])] };
    return simplify(whole, { ...place, depth: place.depth + 1 }, context);
  });
  const sentences = inWords(schema, ANNOTATIONS);
  if (keyword === 'oneOf' && options.length > 1) sentences.push('Exactly one alternative must match.');
  return context.dialect.union(distinct(options), withSentences(schema, sentences).description);
}

/** Simplifies an object's properties, and leaves its own keywords as they are. */
export function simplifyProperties(object: Schema, place: Place, context: SimplifyContext): Schema {
  const given = new Map(Object.entries(object.properties ?? {}));
  for (const name of object.required ?? []) {
    if (given.has(name)) continue;
    context.report('a required name that is not among the properties');
    const others = !object.patternProperties && object.additionalProperties;
    if (isObject(others)) context.budget.charge(others);
    given.set(name, isObject(others) ? others : {});
  }
  if (!given.size) return object;
  const inside = { ...place, depth: place.depth + 1 };
  return { ...object, properties: mapValues(Object.fromEntries(given), (inner) => simplify(inner, inside, context)) };
}

/** A tuple becomes a list of any of its items, with their order in words. */
function simplifyItems(array: Schema, place: Place, context: SimplifyContext): Schema {
  const { prefixItems = [], items, maxItems } = array;
  if (!items) return array;
  const isClosed = prefixItems.length > 0 && Number(maxItems) <= prefixItems.length;
  const kinds = isClosed ? prefixItems : [...prefixItems, items];
  const item = kinds.some(isEmpty) ? {} : simplify(unionOf(kinds), { ...place, depth: place.depth + 1 }, context);
  const order = inWords(array, ['prefixItems']);
  return withSentences({ ...omit(array, ['prefixItems']), items: item }, order);
}

/** Writes a schema with only types, properties, items, enums and unions. The rest goes into its descriptions. */
function simplify(given: Schema, outer: Place, context: SimplifyContext): Schema {
  const { dialect, definitions, maxDepth, budget, report } = context;
  const isSmall = !given.$ref && !subschemasOf(given).length && (given.enum?.length ?? 0) <= SMALL_ENUM;
  if (outer.depth > maxDepth && !isSmall) {
    report('a schema that is too deep or too large to write out');
    return asText(given, context);
  }
  const followed = new Set<string>();
  function flattenOne(schema: Schema): Schema {
    const own = new Set<string>();
    const flat = flatten(schema, definitions, own);
    for (const reference of own) {
      budget.charge(definitionOf(reference, definitions));
      followed.add(reference);
    }
    return flat;
  }

  let schema = flattenOne(given);
  const isUnion = Boolean(schema.anyOf ?? schema.oneOf);
  const isObjectWithAlternatives = isUnion && schema.properties && withTypes(schema).type === 'object';
  if (isObjectWithAlternatives) {
    const gathered = gatherAlternatives(schema, flattenOne);
    schema = withSentences(gathered.schema, gathered.sentences);
  }
  // Two schemas that only share a base are no recursion.
  if (followed.size && [...followed].every((reference) => outer.within.includes(reference))) {
    report('a recursive $ref');
    return asText(given, context);
  }
  const place = { ...outer, within: [...outer.within, ...followed] };
  if (isUnion && !isObjectWithAlternatives) return simplifyUnion(schema, place, context);

  return dialect.single(simplifyItems(simplifyProperties(withTypes(schema), place, context), place, context), report);
}
