import type { Token } from 'markdown-it';
import { normalized, parser } from '../parsing/parser.ts';
import { splitHeading } from '../rules/headings.ts';

export interface Heading {
  level: number;
  heading: string;
  /** Where the heading's line starts in the body. */
  offset: number;
}

export function outlineOf(body: string): Heading[] {
  const lineStarts = [0, ...Array.from(body.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  // The block structure alone, which is much quicker to get.
  const tokens: Token[] = [];
  parser.block.parse(normalized(body), parser, {}, tokens);
  return tokens.flatMap((token, index) =>
    token.type === 'heading_open' && token.level === 0
      ? {
          level: Number(token.tag.slice(1)),
          heading: splitHeading(tokens[index + 1]?.content ?? '').text,
          offset: lineStarts[token.map?.[0] ?? 0] ?? 0,
        }
      : [],
  );
}
