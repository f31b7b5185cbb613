// Plain words can change what the signs around them mean: `**word**` without its word is four stars.
import { findProtected } from '../../markdown/locating/protected.ts';

const [TEXT, MARKUP, CODE] = [0, 1, 2];
const KINDS = { url: TEXT, markup: MARKUP, code: CODE };

export interface Replacing {
  before: string;
  after: string;
  /** Of the matches in `before`, in order. */
  starts: number[];
  old_text: string;
  new_text: string;
}

function kindsOf(text: string): Uint8Array {
  const kinds = new Uint8Array(text.length);
  for (const { start, end, kind } of findProtected(text)) kinds.fill(KINDS[kind], start, end);
  return kinds;
}

/** Whether the match is all the text of an emphasis, a link or a heading. */
function isWholeText(text: string, kinds: Uint8Array, start: number, end: number): boolean {
  const opening = /(?:[*_~[]|# )$/.exec(text.slice(Math.max(0, start - 2), start));
  if (!opening || kinds[start - opening[0].length] !== MARKUP) return false;
  const next = text.charAt(end);
  return opening[0] === '# ' ? /^[\r\n]?$/.test(next) : kinds[end] === MARKUP && next === opening[0].replace('[', ']');
}

/** The places in `before` that the parser reads differently afterwards. It belongs on a worker thread. */
export function findMarkupChanges({ before, after, starts, old_text, new_text }: Replacing): number[] {
  const [earlier, later] = [kindsOf(before), kindsOf(after)];
  // Markup that the new text has in the middle of a line is meant.
  const meant = kindsOf(`a ${new_text} a`).subarray(2);
  const places: number[] = [];
  let [done, shift] = [0, 0];
  for (const start of [...starts, before.length]) {
    for (let at = done; at < start; at++)
      if (earlier[at] !== later[at + shift] && before.charAt(at).trim()) places.push(at);
    if (start === before.length) break;
    done = start + old_text.length;
    const wasText = earlier.subarray(start, done).every((kind) => kind === TEXT);
    const isMisread = later
      .subarray(start + shift, start + shift + new_text.length)
      .some((kind, index) => kind !== meant[index] && new_text.charAt(index).trim());
    const isEmptied = !new_text.trim() && isWholeText(before, earlier, start, done);
    if (wasText && (isMisread || isEmptied)) places.push(start);
    shift += new_text.length - old_text.length;
  }
  return places;
}
