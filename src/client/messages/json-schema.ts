import { shorten } from '../../base/text.ts';
import { isEmptyArray, isObject, MAX_DEPTH } from '../json.ts';

const HOLDS_DATA = new Set(['default', 'const', 'example']);
const HOLDS_SCHEMA = new Set([
  ...['items', 'additionalItems', 'unevaluatedItems', 'contains', 'contentSchema', 'not', 'if', 'then', 'else'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
]);
const HOLDS_LIST = new Set(['allOf', 'anyOf', 'oneOf', 'prefixItems', 'items']);
const HOLDS_MAP = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);
const HOLDS_OBJECT = new Set([...HOLDS_SCHEMA, ...HOLDS_MAP, 'dependentRequired', 'dependencies']);

/** Repairs a tool's schema in place. `readAs` can't, since MCP's own shapes say nothing of a schema's keywords. */
export function repairJsonSchema(
  root: unknown,
  rootPath: string,
  onRepair: (path: string, written: 'null' | '[]') => void,
): unknown {
  function repair(schema: unknown, path: string, depth: number): unknown {
    // A property that is named, with no schema, takes anything.
    if (schema === null || isEmptyArray(schema)) {
      onRepair(path, schema ? '[]' : 'null');
      return {};
    }
    if (!isObject(schema) || depth > MAX_DEPTH) return schema;
    for (const [keyword, value] of Object.entries(schema)) {
      const at = `${path}.${shorten(keyword, 60)}`;
      if (value === null && !HOLDS_DATA.has(keyword)) {
        onRepair(at, 'null');
        delete schema[keyword];
      } else if (HOLDS_OBJECT.has(keyword) && isEmptyArray(value)) {
        schema[keyword] = repair(value, at, depth);
      } else if (HOLDS_LIST.has(keyword) && Array.isArray(value)) {
        schema[keyword] = value.map((inner, index) => repair(inner, `${at}[${index}]`, depth + 1));
      } else if (HOLDS_MAP.has(keyword) && isObject(value)) {
        for (const name of Object.keys(value))
          value[name] = repair(value[name], `${at}.${shorten(name, 60)}`, depth + 1);
      } else if (HOLDS_SCHEMA.has(keyword)) repair(value, at, depth + 1);
    }
    return schema;
  }
  return repair(root, rootPath, 0);
}
