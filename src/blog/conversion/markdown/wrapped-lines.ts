// Here a single line break shows as one. Most generators show a space, so their authors wrap lines.
import stringWidth from 'string-width';
import { lineBoundsOf } from '../../markdown/ranges.ts';
import { blockTokensOf, literalsOf } from '../literals.ts';
import type { Markup } from '../markup.ts';
import { UNSPACED } from '../unspaced.ts';

const BLOCK_TAG = String.raw`</?(?:div|p|center|details|summary|blockquote|section|figure|table|t[rdh]|[uo]l|li|h\d)\b[^<>]*>`;
const LONE_IMAGE = String.raw`\[?!\[[^\]]*\]\([^()]*\)(?:\]\([^()]*\))?`;
const ENDS_WITH_BREAK = new RegExp(
  String.raw`(?: {2}|(?<!\\)\\|<br ?/?>|${BLOCK_TAG}|\[![a-z]+\]|\||(?<!\()https?://\S*[^\s!-~])$`,
  'i',
);
/** A definition, a row, a box, a comment or a formula: each would mean something else within a line. */
const STARTS_OWN_LINE = new RegExp(String.raw`^(?:: |\||:::|<!--|\$\$|\[[^\]]*\]:|${BLOCK_TAG})`, 'i');
const IS_IMAGE = new RegExp(`^${LONE_IMAGE}$`);
const WRAPPED_WIDTH = { least: 55, most: 125 };

const contentOfLine = (line: string): string => line.replace(/^[ \t>]*/, '');

/** In a folder of unknown origin: whether a line stops in mid-sentence, at a width that editors wrap to. */
function looksWrapped(lines: string[]): boolean {
  return lines.slice(0, -1).some((line, index) => {
    const width = stringWidth(line.slice(0, 500));
    const goesOn = /[\p{L},、]$/u.test(line) && /^\p{Ll}/u.test(contentOfLine(lines[index + 1] ?? ''));
    return goesOn && width >= WRAPPED_WIDTH.least && width <= WRAPPED_WIDTH.most;
  });
}

function staysBroken(line: string, next: string): boolean {
  if (ENDS_WITH_BREAK.test(line.slice(-500)) || STARTS_OWN_LINE.test(next)) return true;
  // The line under an image is its caption.
  return IS_IMAGE.test(contentOfLine(line).trim()) && /^[*_]/.test(next);
}

function separator(line: string, next: string): string {
  const isUnspaced = UNSPACED.test(line.slice(-1)) && UNSPACED.test(next.charAt(0));
  return isUnspaced || /[。、]$/.test(line) ? '' : ' ';
}

export function joinWrappedLines(text: string, markup: Markup): string {
  if (markup.breaksLines) return text;
  const lines = text.split('\n');
  const starts = lineBoundsOf(text);
  /** The lines whose end is inside a literal. */
  const inLiteral = new Set<number>();
  let number = 0;
  for (const { start, end } of literalsOf(text, markup)) {
    for (; (starts[number + 1] ?? end + 1) <= end; number++)
      if ((starts[number + 1] ?? 0) > start) inLiteral.add(number);
  }

  const ends: string[] = lines.map((_, index) => (index < lines.length - 1 ? '\n' : ''));
  for (const { type, map } of blockTokensOf(text, markup)) {
    if (type !== 'paragraph_open' || !map) continue;
    const [first, after] = map;
    if (markup.breaksLines === undefined && !looksWrapped(lines.slice(first, after))) continue;
    for (let index = first; index < after - 1; index++) {
      const [line = '', next] = [lines[index], contentOfLine(lines[index + 1] ?? '')];
      if (inLiteral.has(index) || staysBroken(line, next)) continue;
      lines[index] = line.replace(/[ \t]$/, '');
      lines[index + 1] = next;
      ends[index] = separator(lines[index] ?? '', next);
    }
  }
  return lines.map((line, index) => line + ends[index]).join('');
}
