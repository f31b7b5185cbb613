// Decides which changed lines may be shown as part of a group. Any doubt leaves a line to be shown whole.

import { diffArrays } from 'diff';
import { findProtected } from '../../markdown/locating/protected.ts';
import { applyWordChanges, findWordChanges, type WordChange } from './words.ts';

export const WORDED_FIELDS = ['title', 'summary', 'body'] as const;

export type WordedField = (typeof WORDED_FIELDS)[number];

const MAX_WORD_LENGTH = 30;
const MAX_CHANGED_LINES = 4000;
const PROSE = ' ';

const PLAIN = /^[\p{L}\p{N} \u3000.,'’+#&/:;!?()、。，．・…「」『』（）！？：〜～-]+$/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const LIKE_LATIN = /[\p{sc=Cyrillic}\p{sc=Greek}]/u;

/** A line in which nothing changes but a few plain words of prose. */
export interface PlainLine {
  field: WordedField;
  /** From 0, in the old text. */
  index: number;
  /** The old line. */
  text: string;
  changes: WordChange[];
}

interface Line {
  text: string;
  /** For each character, whether it is prose, code, an address or markup. */
  kinds: string;
}

/** Short, and with no character that is invisible or poses as another. */
function isPlainWord(text: string): boolean {
  const mayPose = LIKE_LATIN.test(text) && /\p{sc=Latin}/u.test(text);
  return text.length <= MAX_WORD_LENGTH && PLAIN.test(text) && !INVISIBLE.test(text) && !mayPose;
}

function linesOf(text: string): Line[] {
  let kinds = '';
  for (const { start, end, kind } of findProtected(text))
    kinds += PROSE.repeat(start - kinds.length) + kind.charAt(0).repeat(end - start);
  kinds = kinds.padEnd(text.length, PROSE);
  let start = 0;
  return text.split('\n').map((line) => {
    start += line.length + 1;
    return { text: line, kinds: kinds.slice(start - line.length - 1, start - 1) };
  });
}

function plainChangesOf(before: Line, after: Line): WordChange[] | undefined {
  const changes = findWordChanges(before.text, after.text);
  if (!changes?.length) return undefined;
  const isPlain = ({ at, from, to }: WordChange): boolean =>
    isPlainWord(from) &&
    isPlainWord(to) &&
    from.trim() !== to.trim() &&
    !before.kinds.slice(at, at + from.length).trim();
  const asProse = changes.map((change) => ({ ...change, to: PROSE.repeat(change.to.length) }));
  const keepsKinds = applyWordChanges(before.kinds, asProse) === after.kinds;
  const areAll = applyWordChanges(before.text, changes) === after.text;
  if (!changes.every(isPlain) || !keepsKinds || !areAll) return undefined;
  return changes.map(({ onward, ...change }) => (onward && isPlain(onward) ? { ...change, onward } : change));
}

/** Each old line's index with that of the new line in its place. Lines that come or go have no pair. */
function* pairLines(before: string[], after: string[]): Generator<[number, number]> {
  const parts = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES }) ?? [];
  let [oldIndex, newIndex] = [0, 0];
  for (const [index, { count, added, removed }] of parts.entries()) {
    const next = parts[index + 1];
    const isPaired = removed ? next?.added && next.count === count : !added;
    for (let line = 0; isPaired && line < count; line++) yield [oldIndex + line, newIndex + line];
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
  }
}

/** It parses both texts, so it belongs on a worker thread. */
export function findPlainLines(field: WordedField, before: string, after: string): PlainLine[] {
  if (before === after) return [];
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const found: PlainLine[] = [];
  for (const [index, newIndex] of pairLines(before.split('\n'), after.split('\n'))) {
    const [old, next] = [oldLines[index], newLines[newIndex]] as [Line, Line];
    if (old.text === next.text) {
      // Some change makes an untouched line read differently, and it may be one that looks plain.
      if (old.kinds !== next.kinds) return [];
      continue;
    }
    const changes = plainChangesOf(old, next);
    if (changes) found.push({ field, index, text: old.text, changes });
  }
  return found;
}
