// Gathers the plain changes that repeat. A line is either in the groups with all its changes, or not at all.

import type { Content } from '../../articles/content.ts';
import { type PlainLine, WORDED_FIELDS } from './plain-lines.ts';
import { applyWordChanges, type WordChange } from './words.ts';

/** More would be skimmed and not read, so the rarer changes are shown whole. */
export const MAX_GROUPS = 10;

const KATAKANA = /^[\p{sc=Katakana}ー]{2,}$/u;
/** No word starts with one of these, so サーバ is no word of its own in サーバー or サーバント. */
const CONTINUES_WORD = /^[ーンッァィゥェォャュョ]/;

const CUT_BEFORE_ENDING = /[\p{sc=Han}\p{sc=Hiragana}]$/u;
/** What starts like a particle is the next word. */
const ENDING = /^(?![をにがはのとでもへや])\p{sc=Hiragana}{1,2}/u;

type Name = Pick<WordChange, 'from' | 'to'>;

export interface WordedText {
  articleId?: number;
  plainLines: PlainLine[];
}

export interface Place<Text> extends WordChange {
  text: Text;
  line: PlainLine;
}

export interface WordGroup<Text> extends Name {
  /** One in a compound has the whole compound as its `from` and `to`. */
  places: Place<Text>[];
}

function keyOf({ from, to }: Name): string {
  return `${from}\n${to}`;
}

/** The same change in each shorter word that a katakana compound could be made with. */
function* partsOf({ from, to }: Name): Generator<Name> {
  if (!KATAKANA.test(from)) return;
  for (let head = 0; head < from.length && from.slice(0, head) === to.slice(0, head); head++) {
    for (let tail = 0; head + tail < Math.min(from.length, to.length); tail++) {
      const ending = from.slice(from.length - tail);
      if (!to.endsWith(ending)) break;
      const part = { from: from.slice(head, from.length - tail), to: to.slice(head, to.length - tail) };
      const isWord = KATAKANA.test(part.from) && !CONTINUES_WORD.test(part.from) && !CONTINUES_WORD.test(ending);
      if (isWord && head + tail > 0) yield part;
    }
  }
}

/** The commonest first. A compound goes with the word in it, if that word is also changed where it stands alone. */
function gather<Text>(places: Place<Text>[]): WordGroup<Text>[] {
  const exact = new Map<string, WordGroup<Text>>();
  for (const place of places) {
    const group = exact.get(keyOf(place)) ?? { from: place.from, to: place.to, places: [] };
    exact.set(keyOf(place), group);
    group.places.push(place);
  }
  const groups = new Map<string, WordGroup<Text>>();
  for (const group of [...exact.values()].sort((a, b) => a.from.length - b.from.length)) {
    const word = [...partsOf(group)].map((part) => groups.get(keyOf(part))).find(Boolean);
    if (!word) groups.set(keyOf(group), group);
    else for (const place of group.places) word.places.push(place);
  }
  return [...groups.values()].sort((a, b) => b.places.length - a.places.length);
}

/** Of two things that one word becomes, the rarer is the odd one, however alike they look. */
export function commonestOfEach<Group extends Partial<Name>>(groups: Group[]): Group[] {
  const seen = new Set<string>();
  return groups.filter(({ from }) => from === undefined || (!seen.has(from) && seen.add(from))).slice(0, MAX_GROUPS);
}

/** Of a change's two names, the one that more changes share: パッチ → 修正パッチ, whatever stands before it. */
function withCommonerNames<Text>(places: Place<Text>[]): Place<Text>[] {
  const counts = new Map<string, number>();
  for (const name of places.flatMap((place) => [place, place.onward ?? []].flat()))
    counts.set(keyOf(name), (counts.get(keyOf(name)) ?? 0) + 1);
  const countOf = (name: Name): number => counts.get(keyOf(name)) ?? 0;
  return places.map((place) =>
    place.onward && countOf(place.onward) > countOf(place) ? { ...place, ...place.onward } : place,
  );
}

/** One change, in an article's live text and again in its scheduled one, is still made once. */
function isRepeated({ places }: WordGroup<WordedText>): boolean {
  const [first] = places;
  return places.some(({ text, line, at }) => {
    const isTwin = text !== first?.text && text.articleId !== undefined && text.articleId === first?.text.articleId;
    return isTwin ? line.text !== first.line.text || at !== first.at : line !== first?.line || at !== first.at;
  });
}

export function groupWords<Text extends WordedText>(texts: Text[]): WordGroup<Text>[] {
  const places = withCommonerNames(
    texts.flatMap((text) =>
      text.plainLines.flatMap((line) => line.changes.map((change) => ({ ...change, text, line }))),
    ),
  );
  let groups = commonestOfEach(gather(places));
  // Each line that is shown whole takes its places along, which can leave another change alone of its kind.
  for (;;) {
    groups = groups.filter(isRepeated);
    const grouped = new Set(groups.flatMap((group) => group.places));
    const whole = new Set(places.flatMap((place) => (grouped.has(place) ? [] : place.line)));
    if (![...grouped].some(({ line }) => whole.has(line))) return groups;
    groups = groups.map((group) => ({ ...group, places: group.places.filter(({ line }) => !whole.has(line)) }));
  }
}

/** The dictionary cuts 下さい after its kanji, so a name gets the hiragana that follows in every place. */
export function nameOf<Text>({ from, to, places }: WordGroup<Text>): Name {
  if (!CUT_BEFORE_ENDING.test(from)) return { from, to };
  const endings = places.map(({ line, at }) => ENDING.exec(line.text.slice(at + from.length))?.[0] ?? '');
  let [ending = ''] = endings;
  while (endings.some((other) => !other.startsWith(ending))) ending = ending.slice(0, -1);
  return { from: from + ending, to: to + ending };
}

/** The old content with the changes of these lines made. */
export function withLines(before: Content, lines: PlainLine[]): Content {
  const content = { ...before };
  for (const field of WORDED_FIELDS) {
    const own = lines.filter((line) => line.field === field);
    if (!own.length) continue;
    const all = before[field].split('\n');
    for (const { index, text, changes } of own) all[index] = applyWordChanges(text, changes);
    content[field] = all.join('\n');
  }
  return content;
}

/** With the line's other changes made, or they would look like places that were missed. */
export function textAround<Text>({ line, at, from }: Place<Text>): { before: string; after: string } {
  const own = line.changes.findIndex((change) => change.at === at || change.onward?.at === at);
  const end = at + from.length;
  const later = line.changes.slice(own + 1).map((change) => ({ ...change, at: change.at - end }));
  return {
    before: applyWordChanges(line.text.slice(0, at), line.changes.slice(0, own)),
    after: applyWordChanges(line.text.slice(end), later),
  };
}
