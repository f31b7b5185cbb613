// A tool's schema takes three steps to a provider: `repair` makes it valid JSON Schema 2020-12, `asOneObject` makes its
// root a plain object, and the provider's adapter puts what that would refuse into words.
import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount, quote } from '../../base/text.ts';
import { countValues, type JsonObject } from '../../client/json.ts';
import type { Provider } from './choice.ts';
import { Budget, OverBudget } from './schemas/budget.ts';
import { flatten, gatherAlternatives } from './schemas/combine.ts';
import { type Dialect, GEMINI, LOCAL_SERVERS, narrowTo } from './schemas/dialects.ts';
import { isPortablePattern, isValidPattern, patternsIn, withoutPatterns } from './schemas/patterns.ts';
import { definitionsUsedIn } from './schemas/references.ts';
import { type Repaired, repair } from './schemas/repair.ts';
import { isEmpty, mapValues, omit, type Schema } from './schemas/schema.ts';
import { simplifyProperties } from './schemas/simplify.ts';
import { inWords } from './schemas/words.ts';

const MAX_CHARACTERS = 50_000;
/** With the longest description, one tool still fits in a request. */
const MAX_ADAPTED_CHARACTERS = 100_000;
/** The SDK's conversion for Gemini throws past 10,000 values and keys. */
const MAX_SIMPLIFIED_VALUES = 4500;
/** Tried in this order, until the schema is small enough. Gemini takes 32 levels of JSON, which is two to a property. */
const DEPTHS = [12, 4, 2, 0];
const REFUSED_AT_ROOT = ['allOf', 'not', 'enum', 'const'];

export const PLAIN_KEY = /^[\w.-]{1,64}$/;

export interface Adapted {
  schema: JsonObject;
  /** For the end of the tool's description: what the schema no longer says about the arguments as a whole. */
  note: string;
  /** What the schema had that this provider refuses or misreads, for the server's author. */
  changes: string[];
  /** The keywords with a value that JSON Schema doesn't allow. */
  faults: string[];
}

/** A tool's schema as one plain object, with the sentences for its description. */
interface RootSchema {
  schema: Schema;
  sentences: string[];
  changes: string[];
}

const ADAPTERS: Record<Provider, (root: RootSchema, repaired: Repaired) => RootSchema> = {
  anthropic(root, repaired) {
    const odd = Object.keys(root.schema.properties ?? {}).find((key) => !PLAIN_KEY.test(key));
    if (odd !== undefined) throw new EnglishRefusal(`Anthropic does not take the argument name ${quote(odd)}`);
    return withoutRefusedPatterns(root, repaired, isValidPattern);
  },
  openai: (root, repaired) => withoutRefusedPatterns(root, repaired, isPortablePattern),
  google: (root, repaired) => inDialect(root, repaired, GEMINI),
  'openai-compatible': (root, repaired) => inDialect(root, repaired, LOCAL_SERVERS),
};

/** The tools are adapted before each request, and seldom change. */
const results = new WeakMap<JsonObject, Map<Provider, Adapted | EnglishRefusal>>();

/**
 * A provider refuses the whole request for one schema that it doesn't take. This returns one that it does, or throws a
 * refusal with the reason. Arguments keep their names and types, and a constraint that has to go is said in words.
 */
export function adaptSchema(original: JsonObject, provider: Provider): Adapted {
  const known = results.get(original) ?? new Map<Provider, Adapted | EnglishRefusal>();
  results.set(original, known);
  const result = known.get(provider) ?? tryToAdapt(original, provider);
  known.set(provider, result);
  if (result instanceof EnglishRefusal) throw result;
  return result;
}

function tryToAdapt(original: JsonObject, provider: Provider): Adapted | EnglishRefusal {
  if (JSON.stringify(original).length > MAX_CHARACTERS)
    return new EnglishRefusal(`its schema is over ${formatCount(MAX_CHARACTERS)} characters`);
  try {
    const repaired = repair(original);
    const { schema, sentences, changes } = ADAPTERS[provider](asOneObject(repaired), repaired);
    const note = sentences.map((sentence) => `\n${sentence}`).join('');
    if (!fits(schema, sentences)) throw new OverBudget();
    return { schema, note, changes, faults: [...repaired.faults] };
  } catch (error) {
    if (error instanceof EnglishRefusal) return error;
    throw error;
  }
}

function fits(schema: Schema, sentences: string[]): boolean {
  return JSON.stringify([schema, sentences]).length <= MAX_ADAPTED_CHARACTERS;
}

/** Every provider wants a plain object at the root. */
function asOneObject({ root, definitions }: Repaired): RootSchema {
  const budget = new Budget();
  const { schema, sentences } = gatherAlternatives(flatten(root, definitions), (alternative) =>
    budget.charge(flatten(alternative, definitions)),
  );
  sentences.push(...inWords(schema, REFUSED_AT_ROOT));
  return { schema: omit(schema, REFUSED_AT_ROOT), sentences, changes: [] };
}

/** For a provider that reads all of JSON Schema, but not every regular expression. */
function withoutRefusedPatterns(
  { schema, sentences }: RootSchema,
  { definitions }: Repaired,
  takes: (pattern: string) => boolean,
): RootSchema {
  const used = definitionsUsedIn(JSON.stringify([schema, sentences]), definitions);
  new Budget().charge(used);
  const patterns = [schema, ...Object.values(used)].flatMap(patternsIn);
  const refused = new Set(patterns.filter((pattern) => !takes(pattern)));
  const adapt = (inner: Schema): Schema => (refused.size ? withoutPatterns(inner, refused) : inner);
  return {
    schema: { ...adapt(schema), ...(!isEmpty(used) && { $defs: mapValues(used, adapt) }) },
    sentences,
    changes: [...refused].slice(0, 1).map((pattern) => `the pattern ${quote(pattern)}`),
  };
}

/** For a provider that reads a part of JSON Schema, and no `$ref`. */
function inDialect(root: RootSchema, { definitions, unportable }: Repaired, dialect: Dialect): RootSchema {
  for (const maxDepth of DEPTHS) {
    const changes = new Set(unportable);
    const report = (change: string): void => void changes.add(change);
    const context = { dialect, definitions, maxDepth, budget: new Budget(), report };
    try {
      const object = simplifyProperties(narrowTo(root.schema, ['object']), { depth: 0, within: [] }, context);
      // Ollama drops the root's description, as the SDK does for Gemini if there are no properties.
      const { description, properties = {}, ...schema } = dialect.single(object, report);
      const sentences = [description ?? [], root.sentences].flat();
      const used = definitionsUsedIn(JSON.stringify([properties, sentences]), definitions);
      if (!isEmpty(used)) sentences.push(`Each $ref names one of these $defs: ${JSON.stringify(used)}`);
      const result = { schema: { ...schema, properties }, sentences, changes: [...changes] };
      if (fits(result.schema, sentences) && countValues(result.schema) <= MAX_SIMPLIFIED_VALUES) return result;
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
  }
  throw new OverBudget();
}
