import { Ajv2020 } from 'ajv/dist/2020.js';
import { isObject, type JsonObject } from '../../client/json.ts';

/** What a rule's `when` asks of one argument. */
export interface Condition {
  argument: string;
  schema: JsonObject;
  matches(value: unknown): boolean;
  /** The type that its keywords are about. JSON Schema would let `"5000"` meet `{ "maximum": 3000 }`. */
  expected?: { type: string; fits(value: unknown): boolean };
}

const KEYWORDS_OF_TYPE = {
  number: 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf',
  string: 'minLength maxLength pattern',
  array: 'items prefixItems contains minItems maxItems uniqueItems',
  object: 'properties patternProperties additionalProperties propertyNames required minProperties maxProperties',
};

function impliedTypesOf(schema: JsonObject): string[] {
  return Object.entries(KEYWORDS_OF_TYPE).flatMap(([type, words]) =>
    words.split(' ').some((word) => word in schema) ? type : [],
  );
}

// Strict, since a misspelt keyword would otherwise be a condition that everything meets.
const ajv = new Ajv2020({
  strictSchema: true,
  strictTypes: true,
  strictTuples: false,
  allowUnionTypes: true,
  addUsedSchema: false,
  ownProperties: true,
  logger: false,
});

/** Throws an error that says what is wrong with the schema. */
export function readCondition(argument: string, schema: unknown): Condition {
  if (!isObject(schema)) throw new Error(`it is not a JSON Schema. For one value, write { "const": … }`);
  if ('$async' in schema) throw new Error('unknown keyword: "$async"');
  const condition = { argument, schema };
  const implied = impliedTypesOf(schema);
  if (!implied.length) return { ...condition, matches: ajv.compile(schema) };
  const matches = ajv.compile({ type: implied, ...schema });
  const declared = [schema.type ?? implied].flat() as string[];
  const types = declared.filter((type) => type === 'null' || implied.includes(type === 'integer' ? 'number' : type));
  return { ...condition, matches, expected: { type: types.join(' or '), fits: ajv.compile({ type: types }) } };
}
