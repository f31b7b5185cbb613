// Follows commented text from one revision into another. When in doubt it is gone: a wrong line sends an app to fix that.

import type { VisibleLine } from '../../markdown/locating/visible-lines.ts';
import { visibleLinesOf } from '../../markdown/locating/visible-lines.ts';
import type { FollowedLine } from './lines.ts';
import { align, squeezed } from './lines.ts';
import { linesOf } from './text.ts';

/** How far from its old place a line's edited form is looked for. */
const MAX_DISTANCE = 40;
/** The share of a line's pairs of characters that its edited form still has. */
const MIN_LIKENESS = 0.3;

function pairsOf(text: string): Set<string> {
  return new Set(
    text
      .slice(0, 2000)
      .split('')
      .map((_, index) => text.slice(index, index + 2)),
  );
}

/** The lines that are new around a place. Blank lines are everywhere, so one that is unchanged does not end them. */
function newLinesAround(line: number, lines: string[], unchanged: Set<number>): number[] {
  const found: number[] = [];
  for (const [start, step] of [
    [line, 1],
    [line - 1, -1],
  ] as const) {
    for (let next = start; next >= 1 && next <= lines.length && Math.abs(next - line) <= MAX_DISTANCE; next += step) {
      if (!unchanged.has(next)) found.push(next);
      else if (lines[next - 1]) break;
    }
  }
  return found;
}

/** The line that an edit has made of this one, if any is much like it. */
function findEdited(original: string, candidates: number[], lines: string[]): number | undefined {
  const pairs = pairsOf(original);
  const scored = candidates.map((line) => {
    const other = pairsOf(lines[line - 1] ?? '');
    const shared = [...other].filter((pair) => pairs.has(pair)).length;
    return { line, likeness: (2 * shared) / (pairs.size + other.size) };
  });
  return scored
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((one, other) => other.likeness - one.likeness)[0]?.line;
}

/** A text that stood once and stands once has moved. Of several, nobody can tell which went where. */
function findMoved(
  before: VisibleLine[],
  after: VisibleLine[],
  matches: (text: string) => boolean,
): number | undefined {
  const [was, is] = [before, after].map((lines) => lines.filter(({ text }) => matches(text)));
  return was?.length === 1 && is?.length === 1 ? is[0]?.line : undefined;
}

function sourceLinesOf(lines: string[]): VisibleLine[] {
  return squeezed(lines.map((text, index) => ({ line: index + 1, text })));
}

/** Without `selected`, an anchor's text is its whole line. */
export function followLines(
  before: string,
  after: string,
  anchors: { line: number; selected?: string }[],
): FollowedLine[] {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const aligned = align(earlier, later);
  const unchanged = new Set(aligned.flatMap(({ line, isGone }) => (isGone ? [] : line)));
  const source = { before: sourceLinesOf(earlier), after: sourceLinesOf(later) };
  const visibleIn = (body: string): VisibleLine[] =>
    anchors.some(({ selected }) => selected) ? squeezed(visibleLinesOf(body)) : [];
  const visible = { before: visibleIn(before), after: visibleIn(after) };
  const laterTexts = source.after.map(({ text }) => text);

  return anchors.map(({ line, selected }) => {
    const place = aligned[line - 1] ?? { line: later.length, isGone: true };
    if (!place.isGone) return place;
    const original = source.before[line - 1]?.text ?? '';
    const movedLine = findMoved(source.before, source.after, (text) => text === original);
    if (movedLine) return { line: movedLine, isGone: false };

    const wanted = selected ?? original;
    const edited = findEdited(original, newLinesAround(place.line, laterTexts, unchanged), laterTexts);
    const isKept = (selected ? visible : source).after.some(
      ({ line, text }) => line === edited && text.includes(wanted),
    );
    if (edited && isKept) return { line: edited, isGone: false };
    const movedWords = selected && findMoved(visible.before, visible.after, (text) => text.includes(selected));
    return movedWords ? { line: movedWords, isGone: false } : { line: edited ?? place.line, isGone: true };
  });
}
