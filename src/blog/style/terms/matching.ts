import { type Range, replaceRanges } from '../../markdown/ranges.ts';
import { isMistypedLongVowel } from '../japanese/long-vowel.ts';
import { MASK } from '../mask.ts';
import { patternOf, type Term } from './term.ts';
import { isWholeWord } from './word-edges.ts';

export interface TermMatch extends Range {
  term: Term;
  suggestion: string;
}

function withGroups(right: string, match: RegExpExecArray): string {
  return right.replace(/\$(\d\d?)/g, (written, number) =>
    Number(number) > 0 && Number(number) < match.length ? (match[Number(number)] ?? '') : written,
  );
}

/** An expression such as `([^其])他の` takes in its neighbour only to put it back, and that may be a line break or code. */
function withoutKeptEdges(
  match: RegExpExecArray,
  suggestion: string,
): { start: number; found: string; suggestion: string } {
  const [found] = match;
  const isKept = (at: number): boolean =>
    [MASK, '\n'].includes(found.at(at) ?? '') && found.at(at) === suggestion.at(at);
  const [from, to] = [isKept(0) ? 1 : 0, isKept(-1) ? -1 : undefined];
  return { start: match.index + from, found: found.slice(from, to), suggestion: suggestion.slice(from, to) };
}

/** As サーバ is in サーバー, where that is the right form. */
function isPartOfRightForm(text: string, start: number, found: string, suggestion: string): boolean {
  for (let at = suggestion.indexOf(found); at >= 0; at = suggestion.indexOf(found, at + 1))
    if (at <= start && text.startsWith(suggestion, start - at)) return true;
  return false;
}

export function matchesOf(term: Term, text: string, limit = Number.POSITIVE_INFINITY): TermMatch[] {
  // Most words are absent, and this is far quicker than compiling a pattern for each.
  if (typeof term.wrong === 'string' && !text.includes(term.wrong)) return [];
  const isExpression = term.wrong instanceof RegExp;
  const matches: TermMatch[] = [];
  for (const match of text.matchAll(patternOf(term))) {
    if (matches.length >= limit) break;
    if (term.unlessGroup && match[term.unlessGroup]) continue;
    const { start, found, suggestion } = withoutKeptEdges(
      match,
      isExpression ? withGroups(term.right, match) : term.right,
    );
    const end = start + found.length;
    const isProse = found !== '' && !found.includes(MASK) && !found.includes('\n\n');
    if (!isProse || isPartOfRightForm(text, start, found, suggestion)) continue;
    if (!isExpression && !isWholeWord(text, start, end)) continue;
    // Or サーバ― would become サーバー―.
    const takesDash = suggestion.endsWith('ー') && isMistypedLongVowel(text, end);
    matches.push({ term, start, end: takesDash ? end + 1 : end, suggestion });
  }
  return matches;
}

/** As in prh, the one that starts first is kept, and of two that start together, the longer. */
export function withoutOverlaps<Span extends Range>(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  return kept;
}

export function applyTerms(terms: Term[], text: string): string {
  const matches = withoutOverlaps(terms.flatMap((term) => matchesOf(term, text)));
  return replaceRanges(text, matches, (_, { suggestion }) => suggestion);
}
