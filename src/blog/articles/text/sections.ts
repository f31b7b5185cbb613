import { checkLength, LIMITS } from '../../../base/fields.ts';
import { Refusal } from '../../../base/refusal.ts';
import { characterBoundary, fold, quote } from '../../../base/text.ts';
import type { Outlined } from '../outline.ts';

/** A stretch of a body: all of it, or one heading with everything under it. */
export interface Stretch {
  start: number;
  end: number;
}

export function findStretch({ revision: { body }, outline }: Outlined, section: string | undefined): Stretch {
  if (!section) return { start: 0, end: body.length };

  checkLength('section', section, LIMITS.section);
  const wanted = fold(section.trim().replace(/^#+\s+/, ''));
  // An outline shortens long headings, and the short form has to work here.
  const prefix = wanted.endsWith('...') && wanted.length > 50 ? wanted.slice(0, -3) : undefined;
  const matches = outline.filter(({ heading }) =>
    prefix ? fold(heading).startsWith(prefix) : fold(heading) === wanted,
  );
  const [match] = matches;
  if (!match) throw new Refusal(`No heading is ${quote(section)}. Leave out section to see the outline.`, 'not_found');
  if (matches.length > 1) {
    const offsets = matches.slice(0, 20).map(({ offset }) => offset);
    throw new Refusal(`${matches.length} headings are ${quote(section)}. Use offset instead: ${offsets.join(', ')}.`);
  }
  const next = outline.find(({ level, offset }) => offset > match.offset && level <= match.level);
  return { start: match.offset, end: next?.offset ?? body.length };
}

/** Where a part that starts at `offset` lies. Offsets count UTF-16 units, and no part splits a character. */
export function findPart(text: string, offset: number, length: number): { from: number; to: number } {
  if (offset > text.length) throw new Refusal(`offset ${offset} is past the end, which is at ${text.length}.`);
  const from = characterBoundary(text, offset);
  const to = characterBoundary(text, Math.min(text.length, from + length));
  // A part of one unit in front of a pair would be empty, and its reader would never get further.
  return { from, to: to === from && from < text.length ? from + 2 : to };
}
