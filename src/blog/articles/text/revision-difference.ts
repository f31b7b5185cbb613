// The difference between two revisions, for a model. Lines are paragraphs in Japanese, so it shows only parts of them.
import { diffArrays } from 'diff';
import { CONTENT_FIELDS, type Content, fieldText } from '../content.ts';
import { excerptOf, LINE_END, lineAt, lineStartsOf } from './lines.ts';
import { sharedEnds } from './shared-ends.ts';
import { similarityTo } from './similarity.ts';

const CONTEXT = 20;
/** Past these, a passage is shown whole. They are no time limits, so that each page of a difference is of the same text. */
const MAX_CHANGED = { lines: 2000, words: 200 };
/** How far ahead a changed line is looked for, and how like itself it has to be. */
const LINES_AHEAD = 30;
const MIN_SIMILARITY = 0.5;

/** What differs, as a range of each side. */
interface Hunk {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** Lines that stand together, with the number of the first. */
interface Passage {
  line: number;
  lines: string[];
}

interface Units {
  maxEditLength: number;
  sizeOf(units: string[]): number;
  /** Whether so little is the same that the changes around it are one. */
  isSlight(same: string[]): boolean;
}

const LINES: Units = {
  maxEditLength: MAX_CHANGED.lines,
  sizeOf: ({ length }) => length,
  // Any blank line equals any other, which would set the wrong paragraphs against each other.
  isSlight: (same) => same.every((line) => !line),
};
const WORDS: Units = {
  maxEditLength: MAX_CHANGED.words,
  sizeOf: (words) => words.join('').length,
  isSlight: (same) => same.join('').length <= 2 * CONTEXT,
};

function hunksOf(before: string[], after: string[], { maxEditLength, sizeOf, isSlight }: Units): Hunk[] {
  const changes = diffArrays(before, after, { maxEditLength });
  if (!changes) return [{ oldStart: 0, oldEnd: sizeOf(before), newStart: 0, newEnd: sizeOf(after) }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let [oldStart, newStart] = [0, 0];
  for (const { value, added, removed } of changes) {
    const oldEnd = oldStart + (added ? 0 : sizeOf(value));
    const newEnd = newStart + (removed ? 0 : sizeOf(value));
    if (!added && !removed) open = isSlight(value) ? open : undefined;
    else if (open) Object.assign(open, { oldEnd, newEnd });
    else {
      open = { oldStart, oldEnd, newStart, newEnd };
      hunks.push(open);
    }
    [oldStart, newStart] = [oldEnd, newEnd];
  }
  return hunks;
}

function block(heading: string, removed: string[], added: string[]): string {
  return [`@@ ${heading}`, ...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)].join('\n');
}

function lineHeading(oldLine: number, newLine: number): string {
  return `line ${newLine}${oldLine === newLine ? '' : ` (was ${oldLine})`}`;
}

function slice({ line, lines }: Passage, start: number, end?: number): Passage {
  return { line: line + start, lines: lines.slice(start, end) };
}

/** An ASCII word is one unit, and anything else goes by character. */
function wordsOf(text: string): string[] {
  return text.match(/[A-Za-z0-9]+|./gsu) ?? [];
}

function compareWords(removed: Passage, added: Passage): string[] {
  if (!removed.lines.length && !added.lines.length) return [];
  if (!removed.lines.length || !added.lines.length)
    return [block(lineHeading(removed.line, added.line), removed.lines, added.lines)];
  const [before, after] = [removed.lines.join('\n'), added.lines.join('\n')];
  const [oldStarts, newStarts] = [lineStartsOf(before), lineStartsOf(after)];
  return hunksOf(wordsOf(before), wordsOf(after), WORDS).map(({ oldStart, oldEnd, newStart, newEnd }) =>
    block(
      lineHeading(removed.line + lineAt(oldStarts, oldStart) - 1, added.line + lineAt(newStarts, newStart) - 1),
      excerptOf(before, oldStart, oldEnd, CONTEXT).split('\n'),
      excerptOf(after, newStart, newEnd, CONTEXT).split('\n'),
    ),
  );
}

/** Of lines that have no counterpart. Blank ones that both sides start or end with are left out. */
function compareRest(removed: Passage, added: Passage): string[] {
  const { head, tail } = sharedEnds(removed.lines, added.lines);
  return compareWords(slice(removed, head, removed.lines.length - tail), slice(added, head, added.lines.length - tail));
}

/** Sets each line against the one that it most likely became. */
function* compareLines(removed: Passage, added: Passage): Generator<string> {
  let [oldDone, newDone] = [0, 0];
  for (const [index, line] of removed.lines.entries()) {
    const scores = line ? added.lines.slice(newDone, newDone + LINES_AHEAD).map(similarityTo(line)) : [];
    const best = Math.max(...scores);
    if (best < MIN_SIMILARITY) continue;
    const partner = newDone + scores.indexOf(best);
    yield* compareRest(slice(removed, oldDone, index), slice(added, newDone, partner));
    yield* compareWords(slice(removed, index, index + 1), slice(added, partner, partner + 1));
    [oldDone, newDone] = [index + 1, partner + 1];
  }
  yield* compareRest(slice(removed, oldDone), slice(added, newDone));
}

function compareBodies(before: string, after: string): string[] {
  const [was, is] = [before, after].map((body) => ({ line: 1, lines: body.split(LINE_END) })) as [Passage, Passage];
  const blocks = hunksOf(was.lines, is.lines, LINES).flatMap(({ oldStart, oldEnd, newStart, newEnd }) => [
    ...compareLines(slice(was, oldStart, oldEnd), slice(is, newStart, newEnd)),
  ]);
  const hasOtherLineEnds = before.includes('\r') !== after.includes('\r') || (before !== after && !blocks.length);
  return hasOtherLineEnds ? ['@@ the line endings differ', ...blocks] : blocks;
}

/** Empty if they are the same. */
export function describeDifference(before: Content, after: Content): string {
  const blocks = CONTENT_FIELDS.flatMap((field) => {
    const [was, is] = [fieldText(before, field), fieldText(after, field)];
    if (field === 'body') return compareBodies(was, is);
    return was === is ? [] : block(field, was ? [was] : [], is ? [is] : []);
  });
  return blocks.join('\n');
}
