// What each provider refuses in a request's tools. A source of the form OWNER/NAME#1 is a thread on GitHub.
import { Ajv2020 } from 'ajv/dist/2020.js';
import { refuseIf } from './scripted.ts';

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const INNER = ['items', 'prefixItems', 'anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else', 'contains'];
const OPEN = ['additionalProperties', 'propertyNames'];

/** Every schema within one, itself included, as `[schema, path]`. */
function* walk(schema, path) {
  yield [schema, path];
  if (!isObject(schema)) return;
  for (const key of MAPS)
    for (const [name, inner] of Object.entries(schema[key] ?? {})) yield* walk(inner, `${path}.${key}[${name}]`);
  for (const key of INNER) for (const inner of [schema[key] ?? []].flat()) yield* walk(inner, `${path}.${key}`);
  for (const key of OPEN) if (isObject(schema[key])) yield* walk(schema[key], `${path}.${key}`);
}

const depthOf = (value) =>
  typeof value === 'object' && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

function checkNames(tools, pattern) {
  for (const { name } of tools) refuseIf(!pattern.test(name), `The tool name ${name} does not match ${pattern}.`);
  refuseIf(new Set(tools.map(({ name }) => name)).size < tools.length, 'Tool names must be unique.');
}

const ajv = new Ajv2020({ validateFormats: false });

/** ComposioHQ/composio#2933, for one of many. A `$ref` that leads nowhere makes no schema either. */
function checkDraft(root, name) {
  const metaSchema = ajv.getSchema('https://json-schema.org/draft/2020-12/schema');
  refuseIf(!metaSchema(root), `${name}: JSON schema is invalid. It must match JSON Schema draft 2020-12.`);
  for (const [{ $ref }, path] of walk(root, name)) {
    const steps = $ref?.split('/').slice(1) ?? [];
    refuseIf(steps.reduce((inner, step) => inner?.[step], root) === undefined, `${path}: unresolved reference ${$ref}`);
  }
}

function isRegExp(pattern) {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

export function checkAnthropicTools({ tools = [] }) {
  // The API reference, for `name` and `input_schema.type`.
  checkNames(tools, /^[\w-]{1,128}$/);
  for (const { name, input_schema: schema } of tools) {
    refuseIf(schema?.type !== 'object', `${name}.input_schema.type: Input should be 'object'`);
    checkDraft(schema, name);
    // Widely reported by users of MCP servers, in these words.
    refuseIf(
      ['oneOf', 'allOf', 'anyOf'].some((key) => key in schema),
      `${name}: input_schema does not support oneOf, allOf, or anyOf at the top level`,
    );
    // n8n-io/n8n#30590
    for (const key of Object.keys(schema.properties ?? {}))
      refuseIf(!/^[\w.-]{1,64}$/.test(key), `${name}: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'`);
  }
}

/** The Responses API, with `strict: false`. */
export function checkOpenAiTools({ tools = [] }) {
  // The API reference.
  refuseIf(tools.length > 128, "Invalid 'tools': array too long.");
  checkNames(tools, /^[\w-]{1,64}$/);
  for (const { name, parameters } of tools) {
    checkDraft(parameters, name);
    // Both are widely reported by users of MCP servers, in these words.
    refuseIf(
      parameters.type !== 'object' || ['oneOf', 'anyOf', 'allOf', 'enum', 'not'].some((key) => key in parameters),
      `${name}: schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level.`,
    );
    refuseIf(!parameters.properties, `${name}: object schema missing properties.`);
    for (const [schema, path] of walk(parameters, name)) {
      // modelscope/ms-agent#610
      refuseIf([schema.type].flat().includes('array') && !schema.items, `${path}: array schema missing items.`);
      for (const pattern of [schema.pattern ?? [], Object.keys(schema.patternProperties ?? {})].flat()) {
        const syntax = pattern.replace(/\\[^\w]/g, '_');
        // vercel/ai#21037
        refuseIf(
          /\(\?<?[=!]/.test(syntax),
          `Invalid JSON schema: regex lookaround is not supported. Found at ${path}.`,
        );
        // agigante80/actual-mcp-server#293
        refuseIf(/\\[pP]\{/.test(syntax) || !isRegExp(pattern), `${path}: '${pattern}' is not a 'regex'.`);
      }
    }
  }
}

// The fields and types of `Schema` in the API reference. Any other is "Cannot find field": googleapis/go-genai#886.
const GEMINI_FIELDS = [
  ...['type', 'format', 'title', 'description', 'nullable', 'enum', 'example', 'default', 'anyOf', 'items'],
  ...['properties', 'required', 'propertyOrdering', 'pattern', 'minimum', 'maximum'],
  ...['Items', 'Properties', 'Length'].flatMap((what) => [`min${what}`, `max${what}`]),
];
const GEMINI_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const GEMINI_FORMATS = { string: ['enum', 'date-time'], number: ['float', 'double'], integer: ['int32', 'int64'] };

function checkGeminiSchema(schema, path) {
  const refuse = (isWrong, message) => refuseIf(isWrong, `${path}${message}`);
  refuse(!isObject(schema) || Array.isArray(schema.items), ': Proto field is not repeating, cannot start list.');
  const { type, format, properties, required = [], items, anyOf } = schema;
  const fields = Object.keys(schema);
  for (const field of fields) refuse(!GEMINI_FIELDS.includes(field), `: Unknown name "${field}": Cannot find field.`);
  refuse(type !== undefined && !GEMINI_TYPES.includes(type), `.type: Invalid value ${type}`);
  // danny-avila/LibreChat#6971. `items: {}` is taken: NousResearch/hermes-agent#71804.
  refuse(!type && !anyOf && (fields.length || !path.endsWith('.items')), '.type: must be specified');
  // The AI SDK's own conversion says so, in its comments.
  refuse(
    anyOf && fields.some((field) => !['anyOf', 'nullable'].includes(field)),
    ': any_of must be the only field set',
  );
  // google-gemini/gemini-cli#3178
  refuse(format && !GEMINI_FORMATS[type]?.includes(format), `.format: ${format} is not supported for ${type} type`);
  // diegosouzapw/OmniRoute#760, sbroenne/mcp-server-excel#607
  refuse(schema.enum && type !== 'string', '.enum: only allowed for STRING type');
  refuse(schema.enum?.includes(''), '.enum: cannot be empty');
  // TokenRhythm/opensquilla#1263, NousResearch/hermes-agent#38972
  refuse(type === 'array' && !items, '.items: missing field.');
  refuse(type !== 'array' && items, '.items: field predicate failed: $type == Type.ARRAY');
  // anomalyco/opencode#11889, agno-agi/agno#2112, probelabs/probe#569
  refuse(type !== 'object' && (properties || required.length), '.properties: only allowed for OBJECT type');
  refuse(properties && !Object.keys(properties).length, '.properties: should be non-empty for OBJECT type');
  for (const name of required) refuse(!Object.hasOwn(properties ?? {}, name), '.required: property is not defined');
  // Reported by users of n8n.
  refuse(Object.hasOwn(properties ?? {}, ''), '.properties[]: key cannot be empty');
}

export function checkGeminiTools({ tools = [] }) {
  const declarations = tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations);
  // kaitranntt/ccs#25
  checkNames(declarations, /^[a-zA-Z_][\w.:-]{0,63}$/);
  for (const { name, parameters } of declarations.filter(({ parameters }) => parameters)) {
    // Google Cloud's page on function calling.
    refuseIf(depthOf(parameters) > 32, `${name} exceeds the maximum allowed nesting depth.`);
    for (const [schema, path] of walk(parameters, name)) checkGeminiSchema(schema, path);
  }
}

/** `ToolProperty` in Ollama's api/types.go. It drops the keywords that it has no field for. */
function checkOllamaProperty(property, path) {
  const isTexts = (value) => Array.isArray(value) && value.every((one) => typeof one === 'string');
  const { type = [], description = '', required = [], properties = {}, anyOf = [], enum: values = [] } = property;
  const fits = isObject(property) && isTexts([type, description].flat()) && isTexts(required) && isObject(properties);
  refuseIf(!fits || !Array.isArray(values), `json: cannot unmarshal ${path} into Go struct field`);
  for (const [name, inner] of [...Object.entries(properties), ...anyOf.entries()])
    checkOllamaProperty(inner, `${path}.${name}`);
}

/** llama.cpp's common/json-schema-to-grammar.cpp. */
function checkLlamaCppSchema(schema, path) {
  const { pattern, $ref, type, anyOf, oneOf, allOf, properties } = schema;
  // ggml-org/llama.cpp#26930, #25746
  refuseIf(pattern && !/^\^.*\$$/.test(pattern), `${path}: Pattern must start with '^' and end with '$'`);
  refuseIf(/\\[dws]|\(\?/i.test(pattern ?? ''), `${path}: failed to parse grammar`);
  // ggml-org/llama.cpp#25746, #26596
  for (const key of ['minLength', 'maxLength', 'minItems', 'maxItems'])
    refuseIf(schema[key] >= 2000, `${path}: number of repetitions exceeds sane defaults`);
  // Both seen with llama-server, build 9222.
  refuseIf(properties?.$ref, `${path}: type must be string, but is object`);
  refuseIf(
    type === 'integer' && schema.minimum <= -(2 ** 63),
    `${path}: At least one of min_value or max_value must be set`,
  );
  refuseIf($ref && !$ref.startsWith('#/'), `${path}: Unsupported ref: ${$ref}`);
  const isKnown = type || $ref || anyOf || oneOf || allOf || properties || schema.enum || 'const' in Object(schema);
  refuseIf(!isKnown && JSON.stringify(schema) !== '{}', `${path}: Unrecognized schema`);
}

/** Refuses what either Ollama or llama.cpp does, since the host can't tell which it has before it. */
export function checkLocalServerTools({ tools = [] }) {
  for (const { name, parameters } of tools.map((tool) => tool.function)) {
    checkOllamaProperty(parameters, name);
    for (const [schema, path] of walk(parameters, name)) checkLlamaCppSchema(schema, path);
  }
}
