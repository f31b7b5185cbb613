import { applySplices, type Splice } from '../../markdown/ranges.ts';
import { proseOf } from '../literals.ts';
import type { Markup } from '../markup.ts';

const BOX_LINE = /(?<=^[ \t>]{0,100})(?<colons>:{3,})[ \t]*(?<kind>\S?)/gm;

interface Box {
  index: number;
  colons: number;
  /** The most that a box inside it has. */
  innerColons: number;
}

const colonsAt = (index: number, count: number): Splice => ({ start: index, end: index, text: ':'.repeat(count) });

/** A line of colons closes the outermost box that has no more, so each box needs more than those inside it. */
export function nestBoxes(text: string, markup: Markup): string {
  if (!text.includes(':::')) return text;
  const open: Box[] = [];
  const added: Splice[] = [];
  for (const { index, groups: { colons = '', kind } = {} } of proseOf(text, markup).matchAll(BOX_LINE)) {
    if (kind) {
      open.push({ index, colons: colons.length, innerColons: 0 });
      continue;
    }
    const box = open.pop();
    if (!box) continue;
    const needed = Math.max(box.colons, box.innerColons + 1);
    added.push(colonsAt(box.index, needed - box.colons), colonsAt(index, Math.max(0, needed - colons.length)));
    const outer = open.at(-1);
    if (outer) outer.innerColons = Math.max(outer.innerColons, needed);
  }
  return applySplices(text, added);
}
