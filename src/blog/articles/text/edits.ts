import { joinMessages, type Message, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, quote, shorten } from '../../../base/text.ts';
import { LIMITS } from '../../limits.ts';
import { isPartOfName } from '../../markdown/locating/names-in-prose.ts';
import { findProtected } from '../../markdown/locating/protected.ts';
import { coverageOf } from '../../markdown/ranges.ts';
import { LINE_END, lineAt, lineStartsOf } from './lines.ts';
import { longerWordsAt } from './longer-words.ts';
import { findMarkupChanges } from './markup-changes.ts';
import { contains, isWithinAny, placesOf, replaceAt, sortOccurrences } from './occurrences.ts';
import { nearestPassage } from './similarity.ts';

const LINES_NAMED = 20;
const WORDS_NAMED = 10;
const PASSAGE_SHOWN = 200;
/** How much text one call parses, only to warn of replacements in code and of changed markup. */
const MAX_PARSED = 2 * LIMITS.body;

export interface Edit {
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

function shortList(items: (string | number)[], limit: number): string {
  return [...items.slice(0, limit), ...(items.length > limit ? ['…'] : [])].join(', ');
}

function linesAt(text: string, offsets: number[]): string {
  const starts = lineStartsOf(text);
  return shortList([...new Set(offsets.map((offset) => lineAt(starts, offset)))], LINES_NAMED);
}

function whyNoMatch(text: string, missing: string): Message {
  if (contains(text, missing.replace(/\r?\n/g, '\r\n'))) return message('edit.line_endings', {});
  const nearest = nearestPassage(text.split(LINE_END), missing);
  if (!nearest) return message('edit.no_match', {});
  const hint = message('edit.nearest', {
    line: nearest.index + 1,
    text: JSON.stringify(shorten(nearest.text, PASSAGE_SHOWN)),
  });
  return joinMessages('sentences', [message('edit.no_match', {}), hint]);
}

function inCodeOrUrls(text: string, starts: number[], length: number): number[] {
  const ranges = findProtected(text).filter(({ kind }) => kind !== 'markup');
  const isProtected = coverageOf(text, ranges);
  return starts.filter(
    (start) => (isProtected[start] && isProtected[start + length - 1]) || isPartOfName(text, start, start + length),
  );
}

/** Applies each edit to the result of the one before. Both texts are literal. `notes` say what may not have been meant. */
export function applyEdits(body: string, edits: Edit[]): { body: string; notes: Message[] } {
  const notes: Message[] = [];
  let text = body;
  let parsed = 0;

  function onlyPlace({ old_text }: Edit, refuse: (reason: Message) => Refusal): number[] {
    const starts = [...placesOf(old_text, text)];
    if (starts.length === 1) return starts;
    throw refuse(message('edit.many_matches', { count: formatCount(starts.length), lines: linesAt(text, starts) }));
  }

  function allPlaces({ old_text, new_text }: Edit, index: number): number[] {
    const isAlreadySo = isWithinAny([new_text], old_text, text);
    const { starts, left } = sortOccurrences(text, old_text, isAlreadySo);
    const count = formatCount(starts.length);
    if (left.length) notes.push(message('edit.already_so', { index, count, left: left.length, text: quote(new_text) }));
    const words = longerWordsAt(text, starts, old_text).map(({ word }) => quote(word));
    if (words.length) notes.push(message('edit.in_words', { index, words: shortList(words, WORDS_NAMED) }));
    parsed += text.length;
    if (!starts.length || parsed > MAX_PARSED) return starts;
    const inCode = inCodeOrUrls(text, starts, old_text.length);
    if (inCode.length) notes.push(message('edit.in_code', { index, lines: linesAt(text, inCode) }));
    const after = replaceAt(text, starts, old_text.length, new_text);
    parsed += after.length;
    const misread = findMarkupChanges({ before: text, after, starts, old_text, new_text });
    if (misread.length) notes.push(message('edit.markup', { index, lines: linesAt(text, misread) }));
    return starts;
  }

  for (const [index, edit] of edits.entries()) {
    const { old_text, new_text } = edit;
    const refuse = (reason: Message): Refusal => new Refusal('edit.failed', { index, text: quote(old_text), reason });
    if (!contains(text, old_text)) throw refuse(whyNoMatch(text, old_text));
    const starts = edit.replace_all ? allPlaces(edit, index) : onlyPlace(edit, refuse);
    text = replaceAt(text, starts, old_text.length, new_text);
  }
  return { body: text, notes };
}
