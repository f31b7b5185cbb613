// Makes a fix of one revision in another, which may have been rewritten around it.

import { diffArrays } from 'diff';
import { unitsOf } from '../../../base/difference.ts';
import { withLineFeeds } from '../../../base/text.ts';
import type { Content } from '../content.ts';
import { applyEdits, type Edit } from './edits.ts';
import { withLineEndingsOf } from './line-endings.ts';
import { mergeContent } from './merge.ts';
import { mergeLines } from './merge-lines.ts';
import { contains } from './occurrences.ts';

/** Each is looked for in the whole text. */
const MAX_MOVED_LINES = 100;
const CONTEXT_UNITS = 2;
const TIMEOUT_MS = 1000;

export interface CarriedFix {
  content: Content;
  /** False if the other revision has changed some of the very words that were fixed. Those stay as it has them. */
  isComplete: boolean;
}

/** Each place that a fix changes, as it reads afterwards, with the units on both sides of it. */
function fixedPlaces(base: string[], fixed: string[]): string[] | undefined {
  const padded = ['\n', ...fixed, '\n'];
  let position = 1;
  return diffArrays(base, fixed, { timeout: TIMEOUT_MS })?.flatMap(({ count, added, removed }) => {
    const start = position;
    if (!removed) position += count;
    return added || removed ? padded.slice(Math.max(0, start - CONTEXT_UNITS), position + CONTEXT_UNITS).join('') : [];
  });
}

/**
 * In prose a line is a paragraph, so two changes to one line are usually to different words. In text that was rewritten,
 * single characters match by chance, so a fix has to land among the neighbours that it had.
 */
function mergeWords(base: string, other: string, fixed: string): { text: string; isComplete: boolean } {
  const parts = mergeLines(unitsOf(base), unitsOf(other), unitsOf(fixed));
  const text = parts.flatMap((part) => (Array.isArray(part) ? part : part.mine)).join('');
  const places = parts.every((part) => Array.isArray(part)) ? fixedPlaces(unitsOf(base), unitsOf(fixed)) : undefined;
  return { text, isComplete: !!places?.every((place) => contains(`\n${text}\n`, place)) };
}

/** A merge takes a paragraph that was moved for one that was deleted. It is found again if it stands once, unchanged. */
function findMovedLines(
  { base, theirs: fixed }: { base: string[]; theirs: string[] },
  other: string[],
): [string, string][] | undefined {
  if (base.length !== fixed.length) return undefined;
  const changed = base.flatMap((line, index): [string, string][] =>
    line === fixed[index] ? [] : [[line, fixed[index] ?? '']],
  );
  const standsOnce = (line: string): boolean => other.includes(line) && other.indexOf(line) === other.lastIndexOf(line);
  return changed.length <= MAX_MOVED_LINES && changed.every(([line]) => line.trim() && standsOnce(line))
    ? changed
    : undefined;
}

function mergeBodies(...bodies: [base: string, other: string, fixed: string]): { text: string; isComplete: boolean } {
  const [base = [], other = [], fixed = []] = bodies.map((body) => withLineFeeds(body).split('\n'));
  const moved = new Map<string, string>();
  let isComplete = true;
  const lines = mergeLines(base, other, fixed, (region) => {
    const merged = mergeWords(region.base.join('\n'), region.mine.join('\n'), region.theirs.join('\n'));
    if (merged.isComplete) return merged.text.split('\n');
    const found = moved.size < MAX_MOVED_LINES ? findMovedLines(region, other) : undefined;
    const areOnlyThere = found?.every(([line]) => base.indexOf(line) === base.lastIndexOf(line));
    if (found && areOnlyThere) for (const [line, fixedLine] of found) moved.set(line, fixedLine);
    else isComplete = false;
    return region.mine;
  });
  const text = (lines as string[][])
    .flat()
    .map((line) => moved.get(line) ?? line)
    .join('\n');
  return { text: withLineEndingsOf(bodies[1], text), isComplete };
}

/** A merge can't know that a word is to be replaced in text that only the other revision has. */
function withAllReplaced(body: string, edits: Edit[]): string {
  let text = body;
  for (const edit of edits) if (edit.replace_all && contains(text, edit.old_text)) text = applyEdits(text, [edit]).body;
  return text;
}

export function carryFix(base: Content, fixed: Content, other: Content, edits: Edit[] = []): CarriedFix {
  const withoutBody = (content: Content): Content => ({ ...content, body: '' });
  const { content, overlaps } = mergeContent(withoutBody(base), withoutBody(other), withoutBody(fixed));
  let isComplete = true;
  for (const { field } of overlaps) {
    const merged =
      field === 'title' || field === 'summary' ? mergeWords(base[field], other[field], fixed[field]) : undefined;
    if (merged?.isComplete) Object.assign(content, { [field]: merged.text });
    else isComplete = false;
  }

  const merged = mergeBodies(withAllReplaced(base.body, edits), withAllReplaced(other.body, edits), fixed.body);
  return { content: { ...content, body: merged.text }, isComplete: isComplete && merged.isComplete };
}
