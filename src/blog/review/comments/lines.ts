// Finds a line of one text in another. Lines count from 1, in the body as it is stored.

import { diffArrays } from 'diff';
import { separateComments } from '../../markdown/comments.ts';
import { normalized } from '../../markdown/parser.ts';
import type { VisibleLine } from '../../markdown/visible-lines.ts';
import { visibleLinesOf } from '../../markdown/visible-lines.ts';

/** Past this, every line counts as changed, and is looked for by its text. */
const TIMEOUT_MS = 1000;
/** The shortest start of a selection that is still looked for. */
const MIN_MATCH = 4;

export interface FollowedLine {
  /** If the text is gone, the line that is now in its place. */
  line: number;
  isGone: boolean;
}

export function linesOf(body: string): string[] {
  return normalized(body).split('\n');
}

/** A browser and the source break and space the same words differently. */
export function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '');
}

/** For each earlier line, the same line in the later text, or else the one that took its place. */
function align(before: string[], after: string[]): FollowedLine[] {
  const changes = diffArrays(before, after, { timeout: TIMEOUT_MS });
  if (!changes) return before.map((_, index) => ({ line: Math.min(index + 1, after.length), isGone: true }));
  const aligned: FollowedLine[] = [];
  let next = 1;
  for (const [index, { count, added, removed }] of changes.entries()) {
    const replacement = removed && changes[index + 1]?.added ? (changes[index + 1]?.count ?? 1) : 1;
    for (let offset = 0; !added && offset < count; offset++) {
      const line = next + (removed ? Math.min(offset, replacement - 1) : offset);
      aligned.push({ line: Math.min(line, after.length), isGone: removed });
    }
    if (!removed) next += count;
  }
  return aligned;
}

/** For each line of the public Markdown, which lacks the private notes, its number in the body. */
export function bodyLinesOf(markdown: string, body: string): number[] {
  return align(linesOf(markdown), separateComments(normalized(body)).aligned.split('\n')).map(({ line }) => line);
}

/** The line on which a selection of the rendered page starts. `occurrence` counts the same words before it. */
export function findSelection(body: string, selected: string, occurrence: number): number | undefined {
  const lines = visibleLinesOf(body).map(({ line, text }) => ({ line, text: withoutSpaces(text) }));
  const page = lines.map(({ text }) => text).join('');
  let wanted = withoutSpaces(selected);
  // A formula or a footnote's mark is not spelled as in the source, so only the selection's start may be found.
  while (wanted.length > MIN_MATCH && !page.includes(wanted))
    wanted = wanted.slice(0, Math.max(MIN_MATCH, wanted.length >> 1));
  const parts = page.split(wanted);
  if (parts.length < 2) return undefined;
  let offset = parts.slice(0, Math.min(occurrence + 1, parts.length - 1)).join(wanted).length;
  for (const { line, text } of lines) {
    if (offset < text.length) return line;
    offset -= text.length;
  }
  return undefined;
}

/** Where each commented text of one revision is in another. Without `selected`, the text is its whole line. */
export function followLines(
  before: string,
  after: string,
  anchors: { line: number; selected?: string }[],
): FollowedLine[] {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const aligned = align(earlier, later);
  const unchanged = new Set(aligned.flatMap(({ line, isGone }) => (isGone ? [] : line)));
  // A text that moved, or whose line was edited around it, is on a line that is new. Anywhere else it is a namesake.
  const onNewLines = (lines: VisibleLine[]): VisibleLine[] =>
    lines.flatMap(({ line, text }) => (unchanged.has(line) ? [] : { line, text: withoutSpaces(text) }));
  const newSource = onNewLines(later.map((text, index) => ({ line: index + 1, text })));
  const newVisible = anchors.some(({ selected }) => selected) ? onNewLines(visibleLinesOf(after)) : [];

  return anchors.map(({ line, selected }) => {
    const place = aligned[line - 1] ?? { line: later.length, isGone: true };
    const wanted = withoutSpaces(selected?.split('\n')[0] ?? earlier[line - 1] ?? '');
    if (!place.isGone || !wanted) return place;
    const [nearest] = (selected ? newVisible : newSource)
      .filter(({ text }) => text.includes(wanted))
      .sort((one, other) => Math.abs(one.line - place.line) - Math.abs(other.line - place.line));
    return nearest ? { line: nearest.line, isGone: false } : place;
  });
}
