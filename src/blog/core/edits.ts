import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { checkLength, LIMITS } from './fields.ts';

export interface Edit {
  old_text: string;
  new_text: string;
}

/** Applies each edit to the result of the one before. Both texts are literal. */
export function applyEdits(body: string, edits: Edit[]): string {
  let text = body;
  for (const [index, { old_text, new_text }] of edits.entries()) {
    const refuse = (reason: string): Refusal =>
      new Refusal(`edits[${index}]: old_text ${quote(old_text)} ${reason} No edit was applied.`);

    const start = text.indexOf(old_text);
    if (start < 0) throw refuse(`matches nowhere. ${hintFor(text, old_text)}`);
    if (text.includes(old_text, start + 1)) throw refuse('matches more than once. Add the text around it.');
    text = text.slice(0, start) + new_text + text.slice(start + old_text.length);
    // The exact count comes at the end. This keeps the work bounded until then.
    if (text.length > 2 * LIMITS.body) checkLength('body', text, LIMITS.body);
  }
  return text;
}

function hintFor(text: string, missing: string): string {
  if (text.includes(missing.replace(/\r?\n/g, '\r\n'))) return 'The body ends its lines with \\r\\n; do the same.';
  return 'Copy it exactly from get_article, and mind what earlier edits in this call changed.';
}
