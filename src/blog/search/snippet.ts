import { characterBoundary, fold } from '../../base/text.ts';

const BEFORE = 40;
const LENGTH = 150;
/** How far folding may have shifted a place within one line. */
const MAX_SHIFT = 1000;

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

/** The text around the first match. Folding changes lengths but not lines, so the match is placed by its line. */
export function snippetOf({ text, folded }: { text: string; folded: string }, words: string[]): string | undefined {
  const at = Math.min(...words.map((word) => folded.indexOf(word)).filter((place) => place >= 0));
  const linesBefore = folded.slice(0, at).split('\n');
  const line = text.split('\n', linesBefore.length)[linesBefore.length - 1];
  if (!line) return undefined;

  const near = characterBoundary(line, Math.max(0, Math.min(linesBefore.at(-1)?.length ?? 0, line.length) - MAX_SHIFT));
  const [first] = markWords(line.slice(near, near + 2 * MAX_SHIFT), words);
  const start = characterBoundary(line, Math.max(0, near + (first?.isMatch ? 0 : (first?.text.length ?? 0)) - BEFORE));
  const end = characterBoundary(line, start + LENGTH);
  return `${start ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}
