// Keeps a list from asking for a form that it also objects to, which would send a writer round in a circle.
import { type Message, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import type { PrhTerms } from '../prh/files.ts';
import { findContradictions } from './corrections.ts';
import { readNumberedTerms, readTerms, writeTerm, writeWrong } from './lines.ts';
import type { Term } from './term.ts';

export interface PrhReport {
  added: number;
  /** How many were in the list already. */
  known: number;
  leftOut: Message[];
}

function wrongKeyOf(term: Term): string {
  return writeWrong(term) || `→ ${term.right.toLowerCase()}`;
}

function shown(term: Term): string {
  return quote(writeTerm({ ...term, note: undefined }));
}

/** The places of each two terms that turn the same wrong form into different right ones. */
function rivalsIn(terms: Term[]): number[][] {
  const firsts = new Map<string, number>();
  return terms.flatMap((term, index) => {
    const first = firsts.get(wrongKeyOf(term)) ?? index;
    firsts.set(wrongKeyOf(term), first);
    return terms[first]?.right === term.right ? [] : [[first, index]];
  });
}

/** Two terms that were saved before may stay, since a prh file can correct a word in two steps. */
export function refuseContradictions(list: string, savedList: string): void {
  const numbered = readNumberedTerms(list);
  const keyOf = (term: Term): string => `${wrongKeyOf(term)}\n${term.right}`;
  const saved = new Set(savedList.split('\n').flatMap(termsIfReadable).map(keyOf));
  const pairs = findContradictions(list).map(({ asking, objecting }) => [asking, objecting]);
  for (const pair of rivalsIn(numbered.map(({ term }) => term)).concat(pairs)) {
    const [first, second] = pair.toSorted((a, b) => a - b).flatMap((index) => numbered[index] ?? []);
    if (!first || !second || (saved.has(keyOf(first.term)) && saved.has(keyOf(second.term)))) continue;
    throw new Refusal('style.contradiction', {
      line: first.line,
      text: shown(first.term),
      otherLine: second.line,
      otherText: shown(second.term),
    });
  }
}

/** A stored line that can't be read must not stop the save that fixes it. */
function termsIfReadable(line: string): Term[] {
  try {
    return readTerms(line);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Each new term that has to go, with the term that it contradicts. Among new terms, only a circle counts. */
function losersAmong(listed: Term[], added: Term[]): Map<Term, Term> {
  const terms = listed.concat(added);
  const pairs = findContradictions(terms.map(writeTerm).join('\n'))
    .map(({ asking, objecting }) => ({ asking, objecting, earlier: Math.min(asking, objecting) }))
    .sort((a, b) => a.earlier - b.earlier);
  const keys = new Set(pairs.map(({ asking, objecting }) => `${asking} ${objecting}`));
  const losers = new Map<Term, Term>();
  for (const { asking, objecting, earlier } of pairs) {
    const later = Math.max(asking, objecting);
    const [winner, loser] = [terms[earlier] as Term, terms[later] as Term];
    const counts = later >= listed.length && (earlier < listed.length || keys.has(`${objecting} ${asking}`));
    if (counts && !losers.has(winner) && !losers.has(loser)) losers.set(loser, winner);
  }
  return losers;
}

/** A term that the list has stays as it is. */
export function withPrhTerms(list: string, { lines, leftOut }: PrhTerms): { terms: string; report: PrhReport } {
  const listed = readTerms(list);
  const byWrong = new Map(listed.map((term) => [wrongKeyOf(term), term]));
  const candidates: Term[] = [];
  const rivals: [Term, Term][] = [];
  for (const term of readTerms(lines.join('\n'))) {
    const earlier = byWrong.get(wrongKeyOf(term));
    if (!earlier) {
      byWrong.set(wrongKeyOf(term), term);
      candidates.push(term);
    } else if (earlier.right !== term.right) rivals.push([term, earlier]);
  }
  const losers = losersAmong(listed, candidates);
  const added = candidates.filter((term) => !losers.has(term)).map(writeTerm);
  const contradicted = [...rivals, ...losers].map(([term, other]) =>
    message('prh.contradicts', { term: shown(term), other: shown(other) }),
  );
  return {
    terms: [list, ...added].filter(Boolean).join('\n'),
    report: {
      added: added.length,
      known: lines.length - candidates.length - rivals.length,
      leftOut: [...leftOut, ...contradicted],
    },
  };
}
