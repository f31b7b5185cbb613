import { checkLength } from '../../../base/fields.ts';
import type { Message } from '../../../base/message.ts';
import { message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { LIMITS } from '../../limits.ts';

export interface Edit {
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

/** Applies each edit to the result of the one before. Both texts are literal. */
export function applyEdits(body: string, edits: Edit[]): { body: string; notes: Message[] } {
  let text = body;
  for (const [index, { old_text, new_text }] of edits.entries()) {
    const refuse = (reason: Message): Refusal => new Refusal('edit.failed', { index, text: quote(old_text), reason });

    const [start, second] = placesOf(old_text, text);
    if (start === undefined) throw refuse(whyNoMatch(text, old_text));
    if (second !== undefined) throw refuse(message('edit.many_matches', {}));
    text = text.slice(0, start) + new_text + text.slice(start + old_text.length);
    // The exact count comes at the end. This keeps the work bounded until then.
    if (text.length > 2 * LIMITS.body) checkLength('body', text, LIMITS.body);
  }
  return { body: text, notes: [] };
}

function whyNoMatch(text: string, missing: string): Message {
  const [withCrlf] = placesOf(missing.replace(/\r?\n/g, '\r\n'), text);
  return message(withCrlf === undefined ? 'edit.no_match' : 'edit.line_endings', {});
}

/** Knuth-Morris-Pratt, because `indexOf` can take the product of the two lengths on repetitive text: minutes. */
function* placesOf(part: string, text: string): Generator<number> {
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
