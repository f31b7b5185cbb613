// Apart from the code that parses Markdown, which is slow to load and belongs on a worker thread.
import { withLineFeeds } from '../../../base/text.ts';

export function linesOf(body: string): string[] {
  return withLineFeeds(body).split('\n');
}

/** A browser and the source break and space the same words differently. */
export function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '');
}
