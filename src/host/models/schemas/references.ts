import { unescape as decodePercents } from 'node:querystring';
import { EnglishRefusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { followPointer, isObject, type JsonObject } from '../../../client/json.ts';
import { type Definitions, pick, REFERENCE_PREFIX, type Schema, subschemasOf } from './schema.ts';

const LONGEST_CHAIN = 32;
const FOR_THE_SAME_VALUE = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentSchemas'];

/** The subschemas that have an `$id` or an anchor, by the `$ref` that names them. */
function findNamed(value: unknown, named = new Map<string, unknown>()): Map<string, unknown> {
  if (typeof value !== 'object' || value === null) return named;
  const { $id, $anchor, $dynamicAnchor } = value as JsonObject;
  if (typeof $id === 'string') named.set($id.replace(/#$/, ''), value);
  for (const anchor of [$anchor, $dynamicAnchor]) if (typeof anchor === 'string') named.set(`#${anchor}`, value);
  for (const inner of Object.values(value)) findNamed(inner, named);
  return named;
}

/** Gives whatever a `$ref` points to a plain name under `$defs`, which is the one form that all providers follow. */
export class References {
  /** Each target's name. An iterator over it also reaches the targets that are added meanwhile. */
  readonly names = new Map<unknown, string>();
  readonly #taken = new Set<string>();
  readonly #root: JsonObject;
  #named: Map<string, unknown> | undefined;

  constructor(root: JsonObject) {
    this.#root = root;
  }

  rewrite(reference: string): string {
    const target = this.#resolve(reference);
    if (!isObject(target) && typeof target !== 'boolean')
      throw new EnglishRefusal(`its $ref ${quote(reference)} points outside its schema`);
    if (!this.names.has(target)) {
      const stem = /[a-z]\w{0,39}(?=[^/]*$)/i.exec(decodePercents(reference).slice(-100))?.[0] ?? 'Schema';
      const name = this.#taken.has(stem) ? `${stem}-${this.#taken.size}` : stem;
      this.#taken.add(name);
      this.names.set(target, name);
    }
    return REFERENCE_PREFIX + this.names.get(target);
  }

  /** A URL is never fetched. */
  #resolve(reference: string): unknown {
    this.#named ??= findNamed(this.#root).set('', this.#root);
    const [address = '', ...rest] = reference.split('#');
    const fragment = rest.join('#');
    if (fragment && !decodePercents(fragment).startsWith('/')) return this.#named.get(`#${fragment}`);
    const start = this.#named.get(address);
    // Many generators write a name such as `50%25` without encoding it.
    return followPointer(start, decodePercents(fragment)) ?? followPointer(start, fragment);
  }
}

export function holdsReference(value: unknown): boolean {
  return JSON.stringify(value).includes('"$ref":');
}

export function definitionOf(reference: string, definitions: Definitions): Schema {
  return definitions.get(reference.slice(REFERENCE_PREFIX.length)) as Schema;
}

/** Recursion must pass through a property or an item. Otherwise no value could ever be checked. */
export function refuseEndlessReferences(definitions: Definitions): void {
  const lengths = new Map<Schema, number>();
  function chainLength(schema: Schema, before: number): number {
    let length = lengths.get(schema) ?? 0;
    if (before <= LONGEST_CHAIN && !lengths.has(schema)) {
      const next = subschemasOf(pick(schema, FOR_THE_SAME_VALUE));
      if (schema.$ref) next.push(definitionOf(schema.$ref, definitions));
      for (const inner of next) length = Math.max(length, 1 + chainLength(inner, before + 1));
      lengths.set(schema, length);
    }
    if (before + length > LONGEST_CHAIN)
      throw new EnglishRefusal(`its $refs go in a circle, or through more than ${LONGEST_CHAIN} schemas for one value`);
    return length;
  }
  for (const schema of definitions.values()) chainLength(schema, 0);
}

/** The definitions that a text names, and those that they name in turn. */
export function definitionsUsedIn(text: string, definitions: Definitions): Record<string, Schema> {
  const used: Definitions = new Map();
  const texts = [text];
  for (const next of texts) {
    for (const [, name = ''] of next.matchAll(/#\/\$defs\/([\w-]+)/g)) {
      const definition = definitions.get(name);
      if (!definition || used.has(name)) continue;
      used.set(name, definition);
      texts.push(JSON.stringify(definition));
    }
  }
  return Object.fromEntries(used);
}
