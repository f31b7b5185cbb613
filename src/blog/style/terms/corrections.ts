// What the terms make of each other's suggestions. It runs their expressions, so it belongs on a worker thread.
import { findProtectedInPlainText } from '../../markdown/locating/protected.ts';
import { MASK, masked } from '../mask.ts';
import { checkTerms } from './check.ts';
import { readTerms } from './lines.ts';
import type { Term } from './term.ts';

const MAX_OBJECTORS = 10;

export interface Correction {
  term: Term;
  /** The whole word, after this one term has changed it. */
  result: string;
}

/** A right form such as github.com is never checked in an article. Most words need no parsing to tell. */
function proseOf(word: string): string {
  return /[./\\@`]/.test(word) ? masked(word, findProtectedInPlainText(word)) : word;
}

/** The words that the terms object to. They are checked as one text, so that the time limits hold for them all. */
export function correctionsOf(terms: Term[], words: string[]): Map<string, Correction[]> {
  const corrections = new Map<string, Correction[]>();
  if (!words.length) return corrections;
  const byProse = new Map(words.map((word) => [proseOf(word), word]));
  const text = `\n\n${[...byProse.keys()].join('\n\n')}\n\n`;
  for (const { term, start, end, suggestion } of checkTerms(terms, text).matches) {
    const [from, to] = [text.lastIndexOf('\n', start) + 1, text.indexOf('\n', start)];
    const word = byProse.get(text.slice(from, to));
    if (!word) continue;
    if (!corrections.has(word)) corrections.set(word, []);
    corrections.get(word)?.push({ term, result: text.slice(from, start) + suggestion + text.slice(end, to) });
  }
  return corrections;
}

/** Two places in the list, from 0: the right form of `asking` is one that `objecting` finds. */
export interface Contradiction {
  asking: number;
  objecting: number;
}

function rightFormOf({ wrong, right }: Term): string {
  return wrong instanceof RegExp ? right.replace(/\$\d\d?/g, MASK) : right;
}

export function findContradictions(list: string): Contradiction[] {
  const terms = readTerms(list);
  const places = new Map(terms.map((term, index) => [term, index]));
  const corrections = correctionsOf(terms, terms.map(rightFormOf));
  return terms.flatMap((term, asking) => {
    const objectors = new Set(corrections.get(rightFormOf(term))?.map((found) => places.get(found.term) as number));
    objectors.delete(asking);
    // A few are enough to name, and all could be millions of pairs.
    return [...objectors].slice(0, MAX_OBJECTORS).map((objecting) => ({ asking, objecting }));
  });
}
