import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { isSafeLink } from '../markdown/parsing/parser.ts';

/** `example.com/jobs` would otherwise be read as a path, and another on every page. */
const WHOLE_ADDRESS = /^(\/(?![/\\])|https?:\/\/|mailto:|tel:)\S*$/i;

export function requireWholeAddress(url: string): string {
  if (!WHOLE_ADDRESS.test(url) || !isSafeLink(url)) throw new Refusal('look.bad_link', { text: quote(url) });
  return url;
}
