import { message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { formatCount } from '../../../base/text.ts';
import { LIMITS } from '../../limits.ts';

/** Knuth-Morris-Pratt, because `indexOf` can take the product of the two lengths on repetitive text: minutes. */
export function* placesOf(part: string, text: string): Generator<number> {
  if (part.length > text.length) return;
  const fallback = new Int32Array(part.length + 1);
  function extend(matched: number, code: number): number {
    let length = matched;
    while (length > 0 && part.charCodeAt(length) !== code) length = fallback[length] as number;
    return part.charCodeAt(length) === code ? length + 1 : 0;
  }
  for (let end = 1; end < part.length; end++) fallback[end + 1] = extend(fallback[end] as number, part.charCodeAt(end));

  let matched = 0;
  for (let index = 0; index < text.length; index++) {
    matched = extend(matched, text.charCodeAt(index));
    if (matched < part.length) continue;
    yield index + 1 - matched;
    matched = fallback[matched] as number;
  }
}

export function contains(text: string, part: string): boolean {
  return !placesOf(part, text).next().done;
}

/** Makes a test of whether `part`, at a place in the text, lies within one of the words there, as サーバ does in サーバー. */
export function isWithinAny(words: string[], part: string, text: string): (start: number) => boolean {
  const longer = words.filter((word) => contains(word, part));
  if (!longer.length) return () => false;
  /** How far the words that start at or before each place go. */
  const reach = new Int32Array(text.length);
  for (const word of longer) {
    for (const start of placesOf(word, text)) reach[start] = Math.max(reach[start] as number, start + word.length);
  }
  for (let index = 1; index < reach.length; index++)
    reach[index] = Math.max(reach[index] as number, reach[index - 1] as number);
  return (start) => (reach[start] as number) >= start + part.length;
}

export interface Occurrences<Reason> {
  /** In order, and without overlaps. */
  starts: number[];
  left: { start: number; reason: Reason }[];
}

/** Sorts the places of `part` into those to replace, and those for which `whyLeft` has a reason. */
export function sortOccurrences<Reason>(
  text: string,
  part: string,
  whyLeft: (start: number) => Reason | undefined,
): Occurrences<Reason> {
  const found: Occurrences<Reason> = { starts: [], left: [] };
  let done = 0;
  for (const start of placesOf(part, text)) {
    if (start < done) continue;
    const reason = whyLeft(start);
    if (reason) found.left.push({ start, reason });
    else found.starts.push(start);
    if (!reason) done = start + part.length;
  }
  return found;
}

/** Refuses before it builds a text far longer than any body. The exact count is the caller's. */
export function replaceAt(text: string, starts: number[], length: number, replacement: string): string {
  if (text.length + starts.length * (replacement.length - length) > 2 * LIMITS.body) {
    const field = message('field.body', {});
    throw new Refusal('text.too_long', { field, limit: formatCount(LIMITS.body) }, 'too_large');
  }
  return [-length, ...starts].map((start, index) => text.slice(start + length, starts[index])).join(replacement);
}
