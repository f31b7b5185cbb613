import { withLineFeeds } from '../../../base/text.ts';

/** A text area forgets how lines ended. Without this, fixing one word of a CRLF body would change every line. */
export function withLineEndingsOf(original: string, typed: string): string {
  if (withLineFeeds(original) === typed) return original;
  return original.includes('\r\n') && !/(?<!\r)\n/.test(original) ? typed.replaceAll('\n', '\r\n') : typed;
}
