import { characterBoundary, fold } from '../../base/text.ts';
import { characterAt, type Offsets } from './unfolding.ts';

const LENGTH = 150;
const SHORTEST_FRAGMENT = 40;
const SHARE_BEFORE_MATCH = 4 / 15;

export interface SnippetPart {
  text: string;
  isMatch: boolean;
}

/** Splits a short text into the words that were searched for and the rest, in the spelling that the text has. */
export function markWords(text: string, words: string[]): SnippetPart[] {
  // With its marks, since ｶ and ﾞ fold into one character.
  const units = text.match(/.[\p{M}\uFF9E\uFF9F]*/gsu) ?? [];
  const foldedUnits = units.map(fold);
  const owners = foldedUnits.flatMap((unit, index) => Array<number>(unit.length).fill(index));
  const folded = foldedUnits.join('');
  const matched = new Set<number | undefined>();
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + word.length)) {
      for (let next = at; next < at + word.length; next++) matched.add(owners[next]);
    }
  }
  const pieces: SnippetPart[] = [];
  for (const [index, unit] of units.entries()) {
    const last = pieces.at(-1);
    if (last?.isMatch === matched.has(index)) last.text += unit;
    else pieces.push({ text: unit, isMatch: matched.has(index) });
  }
  return pieces;
}

interface Texts {
  text: string;
  /** The text folded, and then whatever else a search may find. */
  folded: string;
}

interface Match {
  word: string;
  at: number;
}

/** Where the text first has each word, in order, in one pass. Folding changes lengths but not lines. */
function firstMatches({ text, folded }: Texts, words: string[]): Match[] {
  const inFolded = words.map((word) => ({ word, at: folded.indexOf(word) })).filter(({ at }) => at >= 0);
  const matches: Match[] = [];
  let place: Offsets = { original: 0, folded: 0 };
  for (const { word, at } of inFolded.toSorted((a, b) => a.at - b.at)) {
    const lineStart = folded.lastIndexOf('\n', at) + 1;
    while (place.folded < lineStart) {
      place = { original: text.indexOf('\n', place.original) + 1, folded: folded.indexOf('\n', place.folded) + 1 };
      // The text has ended, and the word is in what only the folded form has.
      if (place.original === 0) return matches;
    }
    place = characterAt(text, at, place).start;
    matches.push({ word, at: place.original });
  }
  return matches;
}

/** About `length` characters of its line around each match that an earlier fragment doesn't show. */
function joinFragments(text: string, matches: Match[], length: number): string {
  let snippet = '';
  let shownTo = 0;
  let isCut = false;
  for (const { word, at } of matches) {
    if (fold(snippet).includes(word)) continue;
    const lineStart = text.lastIndexOf('\n', at) + 1;
    const lineEnd = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
    const start = characterBoundary(text, Math.max(lineStart, shownTo, at - Math.round(length * SHARE_BEFORE_MATCH)));
    // Half-width kana take up to twice the length of their folded form.
    const end = characterBoundary(text, Math.min(lineEnd, Math.max(start + length, at + 2 * word.length)));
    if (snippet && start > shownTo) snippet += ' … ';
    if (!snippet && start > lineStart) snippet += '…';
    snippet += text.slice(start, end);
    [shownTo, isCut] = [end, end < lineEnd];
  }
  return isCut ? `${snippet}…` : snippet;
}

/** One passage if that shows every word that the text has, and otherwise a shorter one for each word. */
export function snippetOf(texts: Texts, words: string[]): string | undefined {
  const matches = firstMatches(texts, words);
  if (!matches.length) return undefined;
  const passage = joinFragments(texts.text, matches.slice(0, 1), LENGTH);
  if (matches.every(({ word }) => fold(passage).includes(word))) return passage;
  return joinFragments(texts.text, matches, Math.max(SHORTEST_FRAGMENT, Math.round(LENGTH / matches.length)));
}
