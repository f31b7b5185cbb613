// Astro and Docusaurus are configured by programs. Those are never run: only the literals in their text are read.
import { orRefusal, Refusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import type { Settings } from '../settings.ts';

/** Stands for a value that only running the program would give. */
export const COMPUTED = Symbol('computed');

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
/** One that is never closed ends with its line, or the text, so that nothing is scanned twice. */
const STRING = /'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|`(?:[^`\\]|\\[\s\S])*`?/;
const TOKEN = new RegExp(`(?<comment>${COMMENT.source})|(?<string>${STRING.source})|[\\w$]+|\\\\?\\S`, 'g');
const OPERATOR = /^[+.?&|=]$/;
const MAX_CHARACTERS = 200_000;

/** A word or a sign, or a value that has been read. */
type Part = { word: string; value?: never } | { word?: never; value: unknown };

/** What stands in one pair of brackets, split at its commas. */
interface Group {
  opener: string;
  items: Part[][];
}

export interface Script {
  text: string;
  /** Every object and array in the text, inner ones first. */
  objects: Settings[];
  arrays: unknown[][];
}

function literalOf([first, second]: Part[], constants: Map<string, unknown>): unknown {
  const isAlone = !second || second.word === 'as' || second.word === 'satisfies';
  if (!first || !isAlone) return COMPUTED;
  if (first.word === 'true' || first.word === 'false') return first.word === 'true';
  return first.word ? (constants.get(first.word) ?? COMPUTED) : first.value;
}

function objectOf(items: Part[][], constants: Map<string, unknown>): Settings {
  const entries = items.flatMap(([key, colon, ...value]): [string, unknown][] => {
    const name = key?.word ?? key?.value;
    if (!key || typeof name !== 'string' || (colon && colon.word !== ':')) return [];
    return [[name, literalOf(colon ? value : [key], constants)]];
  });
  return Object.fromEntries(entries);
}

function parseScript(text: string): Script {
  const script: Script = { text, objects: [], arrays: [] };
  const constants = new Map<string, unknown>();
  const outer: Group[] = [];
  let group: Group = { opener: '', items: [[]] };
  let declared: string | undefined;

  /** A constant at the top level is known if its whole value is one literal. */
  function noteConstant(previous: Part | undefined, { word, value }: Part): void {
    if (previous?.word === 'const') declared = word;
    else if (declared && previous?.word === '=') {
      constants.set(declared, word ? COMPUTED : value);
    } else if (declared && constants.has(declared)) {
      if (word && OPERATOR.test(word)) constants.set(declared, COMPUTED);
      declared = undefined;
    }
  }

  function add(part: Part): void {
    const item = group.items.at(-1) ?? [];
    if (!outer.length) noteConstant(item.at(-1), part);
    item.push(part);
  }

  function close({ opener, items }: Group): unknown {
    const filled = items.filter((item) => item.length);
    if (opener === '{') {
      const object = objectOf(filled, constants);
      script.objects.push(object);
      return object;
    }
    const values = filled.map((item) => literalOf(item, constants));
    if (opener === '(') return values.length === 1 ? values[0] : COMPUTED;
    script.arrays.push(values);
    return values;
  }

  for (const { 0: token, groups } of text.matchAll(TOKEN)) {
    if (groups?.comment) continue;
    if (groups?.string) add({ value: token.includes('${') ? COMPUTED : token.slice(1, -1) });
    else if ('{[('.includes(token)) {
      outer.push(group);
      group = { opener: token, items: [[]] };
    } else if ('}])'.includes(token) && outer.length) {
      const value = close(group);
      group = outer.pop() ?? group;
      add({ value });
    } else if (token === ',' || token === ';') group.items.push([]);
    else add({ word: token });
  }
  return script;
}

/** The first file whose path from `base` matches. Nothing if it cannot be read, and an empty one if there is none. */
export async function readScript(folder: Folder, base: string, name: RegExp): Promise<Script | undefined> {
  const path = folder.paths.find((one) => one.startsWith(base) && name.test(one.slice(base.length)));
  const text = path ? await orRefusal(() => folder.readText(path)) : '';
  return text instanceof Refusal || text.length > MAX_CHARACTERS ? undefined : parseScript(text);
}

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** One string or a list of them. Nothing if any is computed. */
export function stringsOf(value: unknown): string[] | undefined {
  const items = [value].flat();
  return items.every((item) => typeof item === 'string') ? items : undefined;
}
