import type { MarkdownIt, Token } from 'markdown-it';
import { attribute } from '../parsing/parser.ts';
import { plainTextOf } from '../passes/text.ts';

// A browser may break Japanese after any character, and so squeezes a column to nothing rather than let a table
// scroll. Each column therefore gets a least width. All widths here are in em.

/** Those that tables.css has a class for. */
const WIDTHS = [2, 3, 4, 5, 6, 8, 10, 12, 16];
const LONGEST_ON_ONE_LINE = 8;
const LINES_OF_LONG_TEXT = 4;
const CELL_PADDING = 1.5;
const LATIN_CHARACTER = 0.55;
const IMAGE_WIDTH = 8;
/** Columns give way down to the last of these limits, if the table then fits a phone, or else a wide screen. */
const LIMITS = [16, 12, 10];
const SCREENS = [23, 46];
/** Japanese, Chinese, Korean and emoji, roughly. */
const FULL_WIDTH = /[\u2190-\uff60]/g;

function widthOf(token: Token): number {
  if (token.type === 'image') return IMAGE_WIDTH;
  const text = plainTextOf(token);
  const wide = text.match(FULL_WIDTH)?.length ?? 0;
  return wide + (text.length - wide) * LATIN_CHARACTER;
}

function longestLineOf({ children }: Token): number {
  let [longest, line] = [0, 0];
  for (const token of children ?? []) {
    line = token.type.endsWith('break') ? 0 : line + widthOf(token);
    longest = Math.max(longest, line);
  }
  return longest;
}

function leastWidths(longestLines: number[]): number[] {
  const wanted = longestLines.map((line) => Math.min(line, Math.max(LONGEST_ON_ONE_LINE, line / LINES_OF_LONG_TEXT)));
  const within = (limit: number): number[] =>
    wanted.map((width) => WIDTHS.find((step) => step >= Math.min(width, limit)) ?? limit);
  const choices = LIMITS.map(within);
  const total = (widths: number[]): number => widths.reduce((sum, width) => sum + width + CELL_PADDING, 0);
  const [fitting] = SCREENS.flatMap((screen) => choices.filter((widths) => total(widths) <= screen));
  return fitting ?? within(Math.max(...LIMITS));
}

/** Gives each cell of the header its column's `meta.width`. */
function sizeColumns(tokens: Token[], tableStart: number): void {
  const header: Token[] = [];
  const longestLines: number[] = [];
  let column = 0;
  for (let index = tableStart; tokens[index]?.type !== 'table_close'; index++) {
    const token = tokens[index] as Token;
    if (token.type === 'tr_open') column = 0;
    if (token.type === 'th_open') header.push(token);
    if (token.type !== 'inline') continue;
    longestLines[column] = Math.max(longestLines[column] ?? 0, longestLineOf(token));
    column++;
  }
  for (const [index, width] of leastWidths(longestLines).entries()) (header[index] as Token).meta = { width };
}

export function tables({ renderer: { rules } }: MarkdownIt): void {
  rules.table_open = (tokens, index) => {
    sizeColumns(tokens, index);
    return '<div class="scrolls" tabindex="0"><table>\n';
  };
  rules.table_close = () => '</table></div>\n';
  // In classes, since the Content-Security-Policy would block an inline style, such as markdown-it aligns cells with.
  rules.th_open = rules.td_open = (tokens, index) => {
    const token = tokens[index] as Token;
    const side = attribute(token, 'style').replace('text-align:', '');
    const classes = [side && `align-${side}`, token.meta?.width && `width-${token.meta.width}`].filter(Boolean);
    return classes.length ? `<${token.tag} class="${classes.join(' ')}">` : `<${token.tag}>`;
  };
}
