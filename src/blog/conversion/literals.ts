// Finds the parts of a body that are not prose, so that no conversion touches them.
import type { Token } from 'markdown-it';
import { createDialect, dialect } from '../markdown/parsing/dialect.ts';
import { coverageOf, lineBoundsOf, type Range, replaceRanges } from '../markdown/ranges.ts';
import { isMargin, lineBefore } from './margins.ts';
import type { Markup } from './markup.ts';

export interface Literal extends Range {
  kind: 'fence' | 'indented' | 'span' | 'formula' | 'pre' | 'comment';
  /** Of a block. Its `content` is without the margin of lists and quotations. */
  token?: Token;
}

/** A noncharacter, which no pattern for markup matches. */
export const FILLER = '\uFDD1';

/** MDX has no indented code. */
const MDX = createDialect().disable('code');

const BLOCKS: Record<string, Literal['kind']> = { fence: 'fence', code_block: 'indented', math_block: 'formula' };
const HTML_OPENING = String.raw`<!--|<(?<element>pre|script|style|textarea)\b[^<>]*>`;
const OPENINGS = {
  html: new RegExp(HTML_OPENING, 'gi'),
  // An escape and a tag are matched only to be passed over: a backtick in either opens nothing.
  markdown: new RegExp(String.raw`\\.|\x60+|\$\$?|\{\s*/\*|${HTML_OPENING}|<[a-z]+ [\w-]+=["'][^<>]*>`, 'gi'),
};
/** From the character before it. A price is no formula, and neither is a shell's variable. */
const INLINE_FORMULA = /^(?:^|\W)\$(?![\s{])(?:(?!<\/)[^$\n])*[^$\s\\]\$(?!\w)/;
const NOWHERE: Range = { start: Number.POSITIVE_INFINITY, end: Number.POSITIVE_INFINITY };

export function blockTokensOf(text: string, { language }: Markup): Token[] {
  const tokens: Token[] = [];
  const parser = language === 'mdx' ? MDX : dialect;
  if (language !== 'html') parser.block.parse(text, parser, {}, tokens);
  return tokens;
}

export function readsJsxComments({ language, generator }: Markup): boolean {
  return language === 'mdx' || generator === 'Markdown';
}

interface Closing {
  kind: Literal['kind'];
  pattern: string;
  staysInBlock: boolean;
}

function closingOf({ 0: opening, groups, index, input }: RegExpExecArray, markup: Markup): Closing | undefined {
  if (groups?.element) {
    // After prose, it is a mention unless its own paragraph closes it.
    const before = lineBefore(input, index);
    return {
      kind: 'pre',
      pattern: `</${groups.element}\\s*>`,
      staysInBlock: !isMargin(before) && !before.includes('<'),
    };
  }
  if (opening === '<!--') return { kind: 'comment', pattern: '-->', staysInBlock: false };
  if (opening.startsWith('{') && readsJsxComments(markup))
    return { kind: 'comment', pattern: String.raw`\*/\s*\}`, staysInBlock: false };
  if (opening.startsWith('`')) return { kind: 'span', pattern: `(?<!\`)${opening}(?!\`)`, staysInBlock: true };
  if (opening === '$$') return { kind: 'formula', pattern: String.raw`\$\$`, staysInBlock: true };
  const isFormula = opening === '$' && INLINE_FORMULA.test(input.slice(Math.max(0, index - 1), index + 1000));
  return isFormula ? { kind: 'formula', pattern: String.raw`\$`, staysInBlock: true } : undefined;
}

/**
 * Gives the end of a pattern's next match, or infinity. The positions must not go back: each match is remembered, or
 * every opening that it fails to close would search the same text again.
 */
function closingFinder(text: string): (pattern: string, from: number) => number {
  const next = new Map<string, Range>();
  function search(source: string, from: number): Range {
    const pattern = new RegExp(source, 'gi');
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    return match ? { start: match.index, end: pattern.lastIndex } : NOWHERE;
  }
  return (pattern, from) => {
    const known = next.get(pattern);
    const closing = known && known.start >= from ? known : search(pattern, from);
    next.set(pattern, closing);
    return closing.end;
  };
}

/** By how many the open blocks of HTML grow over this text. */
function openedIn(text: string): number {
  const tags = text.match(/^[ \t]*<\/?(?:div|blockquote|figure|table|[oud]l)\b/gim) ?? [];
  return tags.reduce((sum, tag) => sum + (tag.includes('/') ? -1 : 1), 0);
}

/** In order, and without overlaps: whatever opens first decides what the text after it is. */
export function literalsOf(text: string, markup: Markup): Literal[] {
  const lineStarts = lineBoundsOf(text);
  const blocks = new Map<number, Literal | undefined>([[0, undefined]]);
  for (const token of blockTokensOf(text, markup)) {
    if (!token.map) continue;
    const [start = 0, next = 0] = token.map.map((line) => lineStarts[line]);
    const kind = BLOCKS[token.type];
    blocks.set(start, kind ? { kind, start, end: next - 1, token } : blocks.get(start));
  }

  const found: Literal[] = [];
  const starts = [...blocks.keys()].sort((one, other) => one - other);
  const findClosing = closingFinder(text);
  const fences = [...blocks.values()].flatMap((block) => (block?.kind === 'fence' ? block : []));
  const inFence = coverageOf(text, fences);
  /** A closing tag in code closes nothing. */
  const isInCode = (end: number): boolean => text[end] === '`' || !!inFence[end - 1];
  let done = 0;
  let openElements = 0;
  for (const [number, start] of starts.entries()) {
    const literal = blocks.get(start);
    const block = text.slice(start, starts[number + 1]);
    // Kramdown reads an indented tag within a block of HTML as a tag.
    const isHtml = literal?.kind === 'indented' && openElements > 0 && /^\s*</.test(block);
    if (literal && start >= done && !isHtml) {
      found.push(literal);
      done = literal.end;
      continue;
    }
    if (markup.generator === 'Jekyll') openElements = Math.max(0, openElements + openedIn(block));
    for (const opening of block.matchAll(OPENINGS[markup.language === 'html' ? 'html' : 'markdown'])) {
      const closing = start + opening.index >= done && closingOf(opening, markup);
      if (!closing) continue;
      const end = findClosing(closing.pattern, start + opening.index + opening[0].length);
      const limit = closing.staysInBlock ? start + block.length : text.length;
      if (end > limit || (closing.kind === 'pre' && isInCode(end))) continue;
      found.push({ kind: closing.kind, start: start + opening.index, end });
      done = end;
    }
  }
  return found;
}

/** The text with filler for its literals, so that a position in one is the same position in the other. */
export function proseOf(text: string, markup: Markup): string {
  return replaceRanges(text, literalsOf(text, markup), (source, { kind }) => {
    const fill = (part: string): string => part.replace(/[^\n]/g, FILLER);
    // The tags of a <pre> are markup, and only its content is not.
    return kind === 'pre' ? source.replace(/(?<=^<[^>]*>).*(?=<\/)/s, fill) : fill(source);
  });
}

/** Like `replace` with a global pattern, but a match can neither start nor end inside a literal. */
export function replaceInProse(
  text: string,
  markup: Markup,
  pattern: RegExp,
  replace: (groups: Record<string, string | undefined>, source: string, index: number) => string,
): string {
  if (text.search(pattern) < 0) return text;
  const matches = proseOf(text, markup).matchAll(new RegExp(pattern, `${pattern.flags}d`));
  const ranges = Array.from(matches, ({ 0: found, index, indices }) => ({
    start: index,
    end: index + found.length,
    indices,
  }));
  return replaceRanges(text, ranges, (source, { start, indices }) => {
    // From the text itself, since the match has filler for any literal within it.
    const groups = Object.entries(indices?.groups ?? {}).map(([name, at]) => [name, at && text.slice(...at)]);
    return replace(Object.fromEntries(groups), source, start);
  });
}
