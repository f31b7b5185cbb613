// Replaces a text in one revision. It parses the body, so it runs on a worker thread.

import { shorten, withLineFeeds } from '../../../base/text.ts';
import { isPartOfName } from '../../markdown/locating/names-in-prose.ts';
import { findProtected, findProtectedInPlainText, type Protected } from '../../markdown/locating/protected.ts';
import type { Content } from '../queries/revisions.ts';
import { excerptOf, lineAt, lineStartsOf } from '../text/lines.ts';
import { firstWholeWordAt, type LongerWord, longerWordsAt } from '../text/longer-words.ts';
import { findMarkupChanges } from '../text/markup-changes.ts';
import { isWithinAny, placesOf, replaceAt, sortOccurrences } from '../text/occurrences.ts';
import { sharedEnds } from '../text/shared-ends.ts';
import { withTopicRenamed } from '../topic-names.ts';
import { type MovedAnchor, movedAnchors } from './anchors.ts';

const PLACES_KEPT = 3;
const EXAMPLE = { context: 12, length: 80 };

/** What is left alone unless it is asked for. */
export type Includable = 'code' | 'urls' | 'markup';
export type LeftReason = Includable | 'names' | 'already_so' | 'except' | 'slug' | 'topics';

export interface Replacement {
  old_text: string;
  new_text: string;
  include?: Includable[];
  /** Longer words to leave. */
  except?: string[];
  /** Both texts are whole names of topics, and nothing else changes. */
  topic?: boolean;
}

export type Place = { line: number } | { field: string };

export interface Rewritten {
  /** Only the fields that have changed. */
  changes: Partial<Pick<Content, 'title' | 'summary' | 'body' | 'topics'>>;
  count: number;
  left: Partial<Record<LeftReason, { count: number; places: Place[] }>>;
  words: LongerWord[];
  /** A match that is in no longer word, with the text around it. */
  example?: string;
  anchors: MovedAnchor[];
  /** The lines whose Markdown is read differently afterwards. */
  misreadLines: number[];
}

const INCLUDABLE: Record<Protected['kind'], Includable> = { code: 'code', url: 'urls', markup: 'markup' };

/** The part of the old text that the new one lacks. It is empty where the new one only adds. */
function changedPart({ old_text, new_text }: Replacement): { from: number; to: number } {
  const { head, tail } = sharedEnds(old_text, new_text);
  return { from: head, to: old_text.length - tail };
}

/** Only what changes counts, so that a phrase may run over code or markup that it keeps. */
function protectionOf(
  text: string,
  ranges: Protected[],
  replacement: Replacement,
): (start: number) => Includable | undefined {
  const kinds = new Array<Includable | undefined>(text.length);
  for (const { start, end, kind } of ranges)
    if (!replacement.include?.includes(INCLUDABLE[kind])) kinds.fill(INCLUDABLE[kind], start, end);
  const { from, to } = changedPart(replacement);
  return (start) => {
    if (from < to) return kinds.slice(start + from, start + to).find(Boolean);
    // What is added belongs to the characters of the match beside it.
    const before = kinds[start + Math.max(0, from - 1)];
    const after = kinds[start + Math.min(from, replacement.old_text.length - 1)];
    return before && after;
  };
}

/** Nobody knows how each article ends its lines. */
function withLineEndsOf(text: string, replacement: Replacement): Replacement {
  const convert = (part: string): string => withLineFeeds(part).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
  return { ...replacement, old_text: convert(replacement.old_text), new_text: convert(replacement.new_text) };
}

export function rewriteContent(content: Omit<Content, 'cover_image'>, given: Replacement): Rewritten {
  const result: Rewritten = { changes: {}, count: 0, left: {}, words: [], anchors: [], misreadLines: [] };
  if (given.topic) {
    const topics = withTopicRenamed(content.topics, given.old_text, given.new_text);
    return topics.join() === content.topics.join() ? result : { ...result, changes: { topics }, count: 1 };
  }
  function leave(reason: LeftReason, place: Place): void {
    const left = result.left[reason] ?? { count: 0, places: [] };
    result.left[reason] = left;
    left.count++;
    const isNew = left.places.length < PLACES_KEPT && JSON.stringify(left.places.at(-1)) !== JSON.stringify(place);
    if (isNew) left.places.push(place);
  }

  for (const field of ['title', 'summary', 'body'] as const) {
    const text = content[field];
    const replacement = withLineEndsOf(text, given);
    const { old_text, new_text, except = [] } = replacement;
    const isAlreadySo = isWithinAny([new_text], old_text, text);
    const isExcepted = isWithinAny(except, old_text, text);
    let protection: ReturnType<typeof protectionOf> | undefined;
    const { starts, left } = sortOccurrences<LeftReason>(text, old_text, (start) => {
      if (isAlreadySo(start)) return 'already_so';
      if (isExcepted(start)) return 'except';
      protection ??= protectionOf(
        text,
        (field === 'body' ? findProtected : findProtectedInPlainText)(text),
        replacement,
      );
      const isInName = !given.include?.includes('urls') && isPartOfName(text, start, start + old_text.length);
      return protection(start) ?? (isInName ? 'names' : undefined);
    });
    const lineStarts = lineStartsOf(text);
    for (const { start, reason } of left)
      leave(reason, field === 'body' ? { line: lineAt(lineStarts, start) } : { field });
    if (!starts.length) continue;
    const after = replaceAt(text, starts, old_text.length, new_text);
    result.changes[field] = after;
    result.count += starts.length;
    result.words.push(...longerWordsAt(text, starts, old_text));
    const plain = firstWholeWordAt(text, starts, old_text);
    if (plain !== undefined)
      result.example = shorten(excerptOf(text, plain, plain + old_text.length, EXAMPLE.context), EXAMPLE.length);
    if (field !== 'body') continue;
    result.anchors = movedAnchors(text, after);
    const misread = findMarkupChanges({ before: text, after, starts, old_text, new_text });
    result.misreadLines = [...new Set(misread.map((place) => lineAt(lineStarts, place)))];
  }

  for (const [field, text] of [
    ['slug', content.slug],
    ['topics', content.topics.join('\n')],
  ] as const) {
    const isAlreadySo = isWithinAny([given.new_text, ...(given.except ?? [])], given.old_text, text);
    for (const start of placesOf(given.old_text, text)) if (!isAlreadySo(start)) leave(field, { field });
  }
  return result;
}
