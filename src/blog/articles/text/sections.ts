import { checkLength } from '../../../base/fields.ts';
import { Refusal } from '../../../base/refusal.ts';
import { characterBoundary, fold, quote } from '../../../base/text.ts';
import { LIMITS } from '../../limits.ts';
import type { Heading } from '../../markdown/locating/outline.ts';
import { lineStartsOf } from './lines.ts';

/** Offsets in a body. */
export interface Span {
  start: number;
  end: number;
}

/** One heading with everything under it, or without a section the whole body. */
export function findSection(body: string, outline: Heading[], section: string | undefined): Span {
  if (!section) return { start: 0, end: body.length };

  checkLength('section', section, LIMITS.section);
  const wanted = fold(section.trim().replace(/^#+\s+/, ''));
  // An outline shortens long headings, and the short form has to work here. Folding has turned its … into three dots.
  const prefix = wanted.endsWith('...') && wanted.length > 50 ? wanted.slice(0, -3) : undefined;
  const matches = outline.filter(({ heading }) =>
    prefix ? fold(heading).startsWith(prefix) : fold(heading) === wanted,
  );
  const [match] = matches;
  if (!match) throw new Refusal('section.missing', { heading: quote(section) }, 'not_found');
  if (matches.length > 1) {
    const offsets = matches.slice(0, 20).map(({ offset }) => offset);
    throw new Refusal('section.ambiguous', {
      count: matches.length,
      heading: quote(section),
      offsets: offsets.join(', '),
    });
  }
  const next = outline.find(({ level, offset }) => offset > match.offset && level <= match.level);
  return { start: match.offset, end: next?.offset ?? body.length };
}

/** From the start of one line to the end of another, or of the body if that comes first. */
export function findLineRange(body: string, line = 1, lastLine = line): Span {
  if (lastLine < line) throw new Refusal('section.lines_reversed', {});
  const starts = lineStartsOf(body);
  const start = starts[line - 1];
  if (start === undefined) throw new Refusal('section.no_line', { line, count: starts.length }, 'not_found');
  return { start, end: starts[lastLine] ?? body.length };
}

/** Where a part that starts at `offset` lies. Offsets count UTF-16 units, and no part splits a character. */
export function findPart(text: string, offset: number, length: number): { from: number; to: number } {
  if (offset > text.length) throw new Refusal('section.past_end', { offset, length: text.length });
  const from = characterBoundary(text, offset);
  const to = characterBoundary(text, Math.min(text.length, from + length));
  // A part of one unit in front of a pair would be empty, and its reader would never get further.
  return { from, to: to === from && from < text.length ? from + 2 : to };
}
