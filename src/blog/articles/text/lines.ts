// Lines count from 1, in the body as it is stored. They end as in Markdown: with \n, \r\n or \r.
import { characterBoundary } from '../../../base/text.ts';

export const LINE_END = /\r\n?|\n/g;

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(LINE_END), (end) => end.index + end[0].length)];
}

export function longestLineOf(text: string): string {
  return text.split(LINE_END).reduce((longest, line) => (line.length > longest.length ? line : longest));
}

export function lineAt(lineStarts: number[], offset: number): number {
  let [low, high] = [0, lineStarts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lineStarts[middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A part of the text with up to `context` characters of its line on either side, and … where the line goes on. */
export function excerptOf(text: string, start: number, end: number, context: number): string {
  const from = characterBoundary(text, Math.max(0, start - context));
  const to = characterBoundary(text, Math.min(text.length, end + context));
  const before = text.slice(from, start).split(LINE_END);
  const after = text.slice(end, to).split(LINE_END);
  const isCutBefore = before.length === 1 && /[^\r\n]/.test(text[from - 1] ?? '');
  const isCutAfter = after.length === 1 && /[^\r\n]/.test(text[to] ?? '');
  return `${isCutBefore ? '…' : ''}${before.at(-1)}${text.slice(start, end)}${after[0]}${isCutAfter ? '…' : ''}`;
}
