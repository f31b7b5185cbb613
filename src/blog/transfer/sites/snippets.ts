import { orRefusal, Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';

const MAX_CHARACTERS_PER_POST = 1_000_000;
/** What may be a snippet's name in a tag of Liquid or a shortcode. */
const WORD = /[^\s{}<>%"'/][^\s{}<>%"']*/g;

export function hasTags(body: string): boolean {
  return body.includes('{{') || body.includes('{%');
}

/** The snippets whose names a body has, and those whose names they have in turn. `paths` gives each name's file. */
export async function snippetsFor(
  folder: Folder,
  paths: Map<string, string>,
  body: string,
): Promise<Record<string, string> | undefined> {
  if (!hasTags(body)) return undefined;
  const namesIn = (text: string): string[] =>
    Array.from(text.matchAll(WORD), ([word]) => word.replace(/\/$/, '')).filter((word) => paths.has(word));
  const names = new Set(namesIn(body));
  const snippets = new Map<string, string>();
  let room = MAX_CHARACTERS_PER_POST;
  for (const name of names) {
    const text = await orRefusal(() => folder.readText(paths.get(name) ?? ''));
    if (text instanceof Refusal || text.length > room) continue;
    room -= text.length;
    snippets.set(name, text);
    for (const inner of namesIn(text)) names.add(inner);
  }
  return Object.fromEntries(snippets);
}
