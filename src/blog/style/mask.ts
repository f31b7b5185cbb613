import { type Range, replaceRanges } from '../markdown/ranges.ts';

/** Stands in the place of code, a URL or markup. No finding may hold it. */
export const MASK = '\uFFFC';

export function masked(source: string, spans: Range[]): string {
  return replaceRanges(source, spans, (span) => span.replace(/[^\n]+/g, MASK));
}
