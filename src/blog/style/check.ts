// Checks a content against the house style. It runs on a worker thread.
import { type Message, message } from '../../base/message.ts';
import { quote, shorten } from '../../base/text.ts';
import { normalized } from '../markdown/parsing/parser.ts';
import { coverageOf } from '../markdown/ranges.ts';
import type { Hit } from './hit.ts';
import { checkJapanese, isJapanese } from './japanese/check.ts';
import { MASK } from './mask.ts';
import { type CheckedContent, type ProseLine, proseLinesOf } from './prose.ts';
import type { HouseStyle } from './queries.ts';
import { asHit, checkTerms } from './terms/check.ts';
import { correctionsOf } from './terms/corrections.ts';
import { readTerms, writeWrong } from './terms/lines.ts';
import { type TermMatch, withoutOverlaps } from './terms/matching.ts';
import type { Term } from './terms/term.ts';

const MAX_FINDINGS = 100;
const MAX_LINES = 20;
const MAX_SLOW_NAMED = 3;
const TEXT_LENGTH = 120;
const CONTEXT_LENGTH = 6;

/** The same text with the same objection, wherever it is in one field. */
export interface Finding {
  field: keyof CheckedContent;
  /** The first few, from 1. Only the body has lines. */
  lines: number[];
  /** For each of those lines, the prose beside the first place, by which the editor finds it in the line. */
  contexts: { before: string; after: string }[];
  count: number;
  text: string;
  message: Message;
  suggestion: string | undefined;
  /** False on a line that the earlier content had too. */
  isChanged: boolean;
}

export interface Findings {
  /** Those on changed lines come first. A long list is cut. */
  items: Finding[];
  /** In places, not in items, and counting those that were cut. */
  total: number;
  changedTotal: number;
  /** What could not be checked. */
  gaps: Message[];
}

/** Tells of each line whether the earlier content lacks it. A line that only moved is not changed. */
function changeTester(before: CheckedContent | undefined, after: CheckedContent): (line: ProseLine) => boolean {
  if (!before) return () => true;
  const unused = new Map<string, number>();
  for (const text of normalized(before.body).split('\n')) unused.set(text, (unused.get(text) ?? 0) + 1);
  const changed = normalized(after.body)
    .split('\n')
    .map((text) => {
      const left = unused.get(text) ?? 0;
      unused.set(text, left - 1);
      return left <= 0;
    });
  return ({ field, number }) => (field === 'body' ? !!changed[number - 1] : before[field] !== after[field]);
}

function contextOf(text: string, start: number, end: number): Finding['contexts'][number] {
  const edge = new RegExp(`[\\n${MASK}]`);
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start).split(edge);
  const after = text.slice(end, end + CONTEXT_LENGTH).split(edge);
  return { before: before.at(-1) ?? '', after: after[0] ?? '' };
}

/** `hits` are in order, and count their places in `text`, which is the lines joined. */
function foldHits(
  hits: Hit[],
  text: string,
  lines: ProseLine[],
  isChangedLine: (line: ProseLine) => boolean,
): Finding[] {
  const folded = new Map<string, Finding>();
  let [index, lineEnd] = [-1, 0];
  for (const { start, end, message, suggestion } of hits) {
    while (lineEnd <= start) lineEnd += (lines[++index] as ProseLine).text.length + 1;
    const line = lines[index] as ProseLine;
    const [found, isChanged] = [shorten(text.slice(start, end), TEXT_LENGTH), isChangedLine(line)];
    const key = [line.field, isChanged, message.key, found, suggestion].join('\0');
    const finding = folded.get(key) ?? {
      field: line.field,
      lines: [],
      contexts: [],
      count: 0,
      text: found,
      message,
      suggestion: suggestion && shorten(suggestion, TEXT_LENGTH),
      isChanged,
    };
    folded.set(key, finding);
    finding.count++;
    const isNewLine = line.field === 'body' && finding.lines.at(-1) !== line.number;
    if (!isNewLine || finding.lines.length >= MAX_LINES) continue;
    finding.lines.push(line.number);
    finding.contexts.push(contextOf(text, start, end));
  }
  return [...folded.values()];
}

/** The terms come first, so that the two kinds of check never send a writer back and forth. */
function withoutOverruled(hits: Hit[], terms: Term[]): Hit[] {
  const wantedBy = ({ suggestion, otherSpelling }: Hit): string => suggestion ?? otherSpelling ?? '';
  const overruled = correctionsOf(terms, [...new Set(hits.map(wantedBy))]);
  return hits.filter((hit) => !overruled.has(wantedBy(hit)));
}

/** Saving the list can't tell that two expressions with groups undo each other. The one higher in the list wins. */
function withoutUndone(matches: TermMatch[], terms: Term[], text: string): TermMatch[] {
  const places = new Map(terms.map((term, index) => [term, index]));
  const corrections = correctionsOf(terms, [...new Set(matches.map(({ suggestion }) => suggestion))]);
  return matches.filter(({ term, start, end, suggestion }) => {
    const undoing = corrections.get(suggestion)?.find(({ result }) => result === text.slice(start, end));
    return !undoing || (places.get(undoing.term) ?? 0) >= (places.get(term) ?? 0);
  });
}

async function findHits(style: HouseStyle, text: string, ownText: string): Promise<{ hits: Hit[]; gaps: Message[] }> {
  const terms = readTerms(style.terms);
  const ofTerms = checkTerms(terms, text);
  const quick = terms.filter((term) => !ofTerms.slow.includes(term));
  const termHits = withoutUndone(withoutOverlaps(ofTerms.matches), quick, text).map(asHit);
  const isInTerm = coverageOf(text, termHits);

  const japanese = style.checksJapanese && isJapanese(text) ? await checkJapanese(ownText) : undefined;
  const apart = japanese?.hits.filter(({ start, end }) => !isInTerm.subarray(start, end).includes(1)) ?? [];

  const named = ofTerms.slow.slice(0, MAX_SLOW_NAMED);
  const gaps = named.map((term) => message('style.slow_term', { term: quote(writeWrong(term)) }));
  const isComplete = ofTerms.isComplete && japanese?.isComplete !== false && named.length === ofTerms.slow.length;
  if (!isComplete) gaps.push(message('style.out_of_time', {}));
  if (ofTerms.isCut) gaps.push(message('style.too_many_places', {}));
  return { hits: withoutOverlaps(termHits.concat(withoutOverruled(apart, quick))), gaps };
}

export async function checkStyle(
  style: HouseStyle,
  before: CheckedContent | undefined,
  after: CheckedContent,
): Promise<Findings> {
  const lines = proseLinesOf(after);
  const text = lines.map((line) => line.text).join('\n');
  const { hits, gaps } = await findHits(style, text, lines.map(({ ownText }) => ownText).join('\n'));
  const findings = foldHits(hits, text, lines, changeTester(before, after));
  const changed = findings.filter(({ isChanged }) => isChanged);
  return {
    items: changed.concat(findings.filter(({ isChanged }) => !isChanged)).slice(0, MAX_FINDINGS),
    total: hits.length,
    changedTotal: changed.reduce((sum, { count }) => sum + count, 0),
    gaps,
  };
}
