// Finds a line of one text in another. Lines count from 1, in the body as it is stored.

import { diffArrays } from 'diff';
import type { VisibleLine } from '../../markdown/locating/visible-lines.ts';
import { visibleLinesOf } from '../../markdown/locating/visible-lines.ts';
import { separateComments } from '../../markdown/parsing/comments.ts';
import { normalized } from '../../markdown/parsing/parser.ts';
import { linesOf, withoutSpaces } from './text.ts';

/** Past this, every line counts as changed, and is looked for by its text. */
const TIMEOUT_MS = 1000;
/** The shortest start of a selection that is still looked for. */
const MIN_MATCH = 4;

export interface FollowedLine {
  /** If the text is gone, the line that is now in its place. */
  line: number;
  isGone: boolean;
}

export function squeezed(lines: VisibleLine[]): VisibleLine[] {
  return lines.map(({ line, text }) => ({ line, text: withoutSpaces(text) }));
}

/** For each earlier line, the same line in the later text, or else the one that took its place. */
export function align(before: string[], after: string[]): FollowedLine[] {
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

/** Where a selection of the rendered page starts, and its text on that line. `occurrence` counts the same words before it. */
export function findSelection(body: string, selected: string, occurrence: number): VisibleLine | undefined {
  const lines = squeezed(visibleLinesOf(body));
  const page = lines.map(({ text }) => text).join('');
  let wanted = withoutSpaces(selected);
  // The page has a few words that the source lacks, such as a file's name over code. Then the start has to do.
  while (wanted.length > MIN_MATCH && !page.includes(wanted))
    wanted = wanted.slice(0, Math.max(MIN_MATCH, wanted.length >> 1));
  const parts = page.split(wanted);
  if (parts.length < 2) return undefined;
  let offset = parts.slice(0, Math.min(occurrence + 1, parts.length - 1)).join(wanted).length;
  for (const { line, text } of lines) {
    if (offset < text.length) return { line, text: text.slice(offset, offset + wanted.length) };
    offset -= text.length;
  }
  return undefined;
}
