// The changes within one line, as the whole words by which an editor would name them.

import { diffArrays } from 'diff';
import { unitsOf } from '../../../base/difference.ts';

/** A line with more changed characters than this has been rewritten. */
const MAX_EDIT_LENGTH = 300;

const LATIN = String.raw`[\p{sc=Latin}\d]+`;
/** Katakana goes by whole runs, since a dictionary knows few loanwords and splits the others anywhere. */
const RUN = new RegExp(String.raw`${LATIN}(?:(?:[._'’-]|(?<=\d),(?=\d))${LATIN})*|[\p{sc=Katakana}ーｰﾞﾟ]+`, 'gu');
const NEEDS_DICTIONARY = /^[^\p{sc=Latin}\p{sc=Katakana}\P{L}]{2}$/u;

/** Two words that differ can still share a few letters, as とりあえず and ひとまず do. */
const SHARED_BY_CHANCE = /^(?![をにがはのやもでへ]$)[\p{sc=Han}\p{sc=Hiragana}]{1,2}$/u;
const WITHIN_RUN = /^[\p{sc=Katakana}ー]+$/u;

const segmenter = new Intl.Segmenter('ja', { granularity: 'word' });

export interface WordChange {
  /** In the old line. */
  at: number;
  from: string;
  to: string;
  /** For a word that comes or goes: the same change, named with the next word in place of the one before. */
  onward?: WordChange;
}

/** A part of the old line. The new line is longer by `shiftBefore` up to its start, and by `shiftAfter` up to its end. */
interface Range {
  start: number;
  end: number;
  shiftBefore: number;
  shiftAfter: number;
  onward?: Range;
}

/** How far a word reaches to each side of an offset. Both are 0 between two words. */
type Reach = (offset: number) => [left: number, right: number];

function runsOf(line: string): Reach {
  const [left, right] = [new Uint32Array(line.length + 1), new Uint32Array(line.length + 1)];
  for (const { 0: run, index } of line.matchAll(RUN)) {
    for (let inside = 1; inside < run.length; inside++)
      [left[index + inside], right[index + inside]] = [inside, run.length - inside];
  }
  return (offset) => [left[offset] ?? 0, right[offset] ?? 0];
}

function wordsOf(line: string): Reach {
  const [runs, segments] = [runsOf(line), segmenter.segment(line)];
  return (offset) => {
    const word = NEEDS_DICTIONARY.test(line.slice(Math.max(0, offset - 1), offset + 1)) && segments.containing(offset);
    if (!word || word.index === offset) return runs(offset);
    return [offset - word.index, word.index + word.segment.length - offset];
  };
}

/** Changes with only spaces between them are one, as in a name of several words. */
function changedRanges(before: string, after: string): Range[] | undefined {
  const parts = diffArrays(unitsOf(before), unitsOf(after), { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return undefined;
  const ranges: Range[] = [];
  let [offset, shift] = [0, 0];
  for (const { value, added, removed } of parts) {
    const { length } = value.join('');
    const [start, shiftBefore] = [offset, shift];
    if (!added) offset += length;
    if (!added && !removed) continue;
    shift += added ? length : -length;
    const last = ranges.at(-1);
    if (last && !before.slice(last.end, start).trim()) Object.assign(last, { end: offset, shiftAfter: shift });
    else ranges.push({ start, end: offset, shiftBefore, shiftAfter: shift });
  }
  return ranges;
}

function textsOf({ start, end, shiftBefore, shiftAfter }: Range, before: string, after: string): [string, string] {
  return [before.slice(start, end), after.slice(start + shiftBefore, end + shiftAfter)];
}

/** Joins the edits that are pieces of one word's change. The same edit twice in a row is to two words. */
function joinPieces(ranges: Range[], before: string, after: string): Range[] {
  const joined: Range[] = [];
  for (const [index, range] of ranges.entries()) {
    const [last, previous] = [joined.at(-1), ranges[index - 1]];
    const gap = before.slice(previous?.end, range.start);
    const isRepeat =
      previous && textsOf(previous, before, after).join('\n') === textsOf(range, before, after).join('\n');
    const isOneWord = WITHIN_RUN.test(gap) || (SHARED_BY_CHANCE.test(gap) && !isRepeat);
    if (last && isOneWord) Object.assign(last, { end: range.end, shiftAfter: range.shiftAfter });
    else joined.push({ ...range });
  }
  return joined;
}

/** Only the old line is read with the dictionary: in the new one, a wrong replacement has left no word to find. */
function widenerFor(before: string, after: string): (range: Range) => Range {
  const [oldWords, newRuns] = [wordsOf(before), runsOf(after)];
  function previousWord(offset: number): number {
    const last = before.slice(0, offset).trimEnd().length - 1;
    return last < 0 ? 0 : last - oldWords(last)[0];
  }
  function nextWord(offset: number): number {
    const second = before.length - before.slice(offset).trimStart().length + 1;
    return second + oldWords(second)[1];
  }
  return (range) => {
    let start = range.start - Math.max(oldWords(range.start)[0], newRuns(range.start + range.shiftBefore)[0]);
    let end = range.end + Math.max(oldWords(range.end)[1], newRuns(range.end + range.shiftAfter)[1]);
    const texts = textsOf({ ...range, start: Math.max(0, start), end }, before, after);
    // A number, or a word that comes or goes, means something else in each place, so its neighbours belong to its name.
    const hasNumber = texts.some((text) => /\p{N}/u.test(text) && !/\p{L}/u.test(text));
    const isOneSided = texts.some((text) => !text.trim());
    const onward =
      isOneSided && !hasNumber && start > 0 && end < before.length
        ? { ...range, start, end: Math.min(before.length, nextWord(end)) }
        : undefined;
    if (hasNumber || (isOneSided && start <= 0)) end = nextWord(end);
    if (hasNumber || isOneSided) start = previousWord(Math.max(0, start));
    return { ...range, start: Math.max(0, start), end: Math.min(before.length, end), onward };
  };
}

/** In order and without overlaps. Nothing if the line has been rewritten. */
export function findWordChanges(before: string, after: string): WordChange[] | undefined {
  const ranges = changedRanges(before, after);
  if (!ranges) return undefined;
  const words: Range[] = [];
  for (const word of joinPieces(ranges, before, after).map(widenerFor(before, after))) {
    for (let last = words.at(-1); last && last.end > word.start; last = words.at(-1)) {
      word.start = Math.min(last.start, word.start);
      word.end = Math.max(last.end, word.end);
      word.shiftBefore = last.shiftBefore;
      word.onward = undefined;
      words.pop();
    }
    words.push(word);
  }
  function changeOf(word: Range): WordChange {
    const [from, to] = textsOf(word, before, after);
    const hasSpareSpace = from.endsWith(' ') && to.endsWith(' ');
    return { at: word.start, from: hasSpareSpace ? from.slice(0, -1) : from, to: hasSpareSpace ? to.slice(0, -1) : to };
  }
  return words.map((word, index) => {
    const hasRoom = word.onward && word.onward.end <= (words[index + 1]?.start ?? before.length);
    return { ...changeOf(word), ...(hasRoom && word.onward && { onward: changeOf(word.onward) }) };
  });
}

export function applyWordChanges(line: string, changes: WordChange[]): string {
  let [result, done] = ['', 0];
  for (const { at, from, to } of changes) {
    result += line.slice(done, at) + to;
    done = at + from.length;
  }
  return result + line.slice(done);
}
