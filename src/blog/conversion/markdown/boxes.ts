import { proseOf } from '../literals.ts';
import type { Markup } from '../markup.ts';

const BOX_LINE = /(?<=^[ \t>]{0,100})(?<colons>:{3,})[ \t]*(?<kind>\S?)/gm;

interface Box {
  index: number;
  colons: number;
  /** The most that a box inside it has. */
  innerColons: number;
}

/** A line of colons closes the outermost box that has no more, so each box needs more than those inside it. */
export function nestBoxes(text: string, markup: Markup): string {
  if (!text.includes(':::')) return text;
  const open: Box[] = [];
  const added: [index: number, count: number][] = [];
  for (const { index, groups: { colons = '', kind } = {} } of proseOf(text, markup).matchAll(BOX_LINE)) {
    if (kind) {
      open.push({ index, colons: colons.length, innerColons: 0 });
      continue;
    }
    const box = open.pop();
    if (!box) continue;
    const needed = Math.max(box.colons, box.innerColons + 1);
    added.push([box.index, needed - box.colons], [index, Math.max(0, needed - colons.length)]);
    const outer = open.at(-1);
    if (outer) outer.innerColons = Math.max(outer.innerColons, needed);
  }
  let result = '';
  let done = 0;
  for (const [index, count] of added.sort(([one], [other]) => one - other)) {
    result += text.slice(done, index) + ':'.repeat(count);
    done = index;
  }
  return result + text.slice(done);
}
