// Where a revision has the words of a search, for those who write.
import { fold } from '../../base/text.ts';
import type { Content } from '../articles/queries/revisions.ts';
import { excerptOf, LINE_END } from '../articles/text/lines.ts';
import { characterAt } from './unfolding.ts';

export const MAX_MATCHES = 10;
const CONTEXT = 20;

export type Match = ({ field: string } | { line: number }) & { text: string };

export interface Matches {
  count: number;
  /** One for each line or field, the most telling first: the first of each word, and the body's before the others. */
  first: Match[];
}

interface Found {
  place: { field: string } | { line: number };
  source: string;
  /** In the folded source. */
  at: number;
  word: string;
}

function describe({ place, source, at, word }: Found): Match {
  const start = characterAt(source, at).start.original;
  const { end } = characterAt(source, at + word.length - 1);
  return { ...place, text: excerptOf(source, start, end, CONTEXT).trim() };
}

function countIn(text: string, word: string): number {
  let count = 0;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) count++;
  return count;
}

/**
 * The words are folded. `searched` is the body with the same lines, less whatever is to be no match. An excerpt is
 * the stored text wherever it can be, so that an edit can quote it.
 */
export function findMatches(
  { title, slug, summary, topics, body }: Omit<Content, 'cover_image'>,
  words: string[],
  searched = body,
): Matches {
  const lines = body.split(LINE_END);
  const searchedLines = searched === body ? lines : searched.split(LINE_END);
  const firstOfWord = new Map<string, Found>();
  const others: Found[] = [];
  let count = 0;
  function look(place: Found['place'], stored: string, text: string, folded: string): void {
    const present = words.filter((word) => folded.includes(word));
    if (!present.length) return;
    for (const word of present) count += countIn(folded, word);
    const unseen = present.filter((word) => !firstOfWord.has(word));
    if (!unseen.length && others.length >= MAX_MATCHES) return;
    for (const word of unseen.length ? unseen : present.slice(0, 1)) {
      const foldedStored = stored === text ? folded : fold(stored);
      const isAsStored = countIn(foldedStored, word) === countIn(folded, word);
      const [source, at] = isAsStored ? [stored, foldedStored.indexOf(word)] : [text, folded.indexOf(word)];
      if (unseen.length) firstOfWord.set(word, { place, source, at, word });
      else others.push({ place, source, at, word });
    }
  }
  for (const [index, folded] of fold(searched).split(LINE_END).entries())
    look({ line: index + 1 }, lines[index] ?? '', searchedLines[index] ?? '', folded);
  for (const [field, text] of Object.entries({ title, summary, topics: topics.join(', '), slug }))
    look({ field }, text, text, fold(text));

  const first: Match[] = [];
  let last: Found['place'] | undefined;
  for (const found of [...firstOfWord.values(), ...others]) {
    const isShown = found.place === last && fold(first.at(-1)?.text ?? '').includes(found.word);
    last = found.place;
    if (!isShown && first.length < MAX_MATCHES) first.push(describe(found));
  }
  return { count, first };
}
