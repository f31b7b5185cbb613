import type { StateInline, Token } from 'markdown-it';
import { Refusal } from '../../../base/refusal.ts';
import { randomHex } from '../../../base/secrets.ts';
import { type Range, replaceRanges } from '../ranges.ts';
import { createDialect } from './dialect.ts';
import { blockLine } from './parser.ts';

/** What stands before the text of a line: its indent, and the markers of quotations and lists. */
const MARGIN = String.raw`(?:^|\n)(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t]){0,100}`;
/** `[//]: # (note)`, which is how plain Markdown spells a comment, from after its `[` to the start of its note. */
const definition = (gap: string): string => String.raw`[^\]\n]{0,100}\]:[ \t]*(?:#|<>)(?:${gap}|[ \t]*\n[ \t>]*)["'(]`;
const DEFINITION = definition('[ \\t]*');
/** A `<!--` that is not escaped, or the `[` of such a definition. */
const openingOf = (head: string): RegExp =>
  new RegExp(String.raw`<!--(?<!(?<!\\)(?:\\\\)*\\<!--)|\[(?=${head})(?<=${MARGIN}\[)`, 'g');
/** A definition without its space comes last, so that it can't swallow the opening of another comment. */
const OPENINGS = [openingOf(definition('[ \\t]+')), openingOf(DEFINITION)];
const IN_MARGIN = new RegExp(`(?<=${MARGIN})`, 'y');
const MAX_PASSES = 5;

/** The dialect, but reading comments as HTML would, so that a backtick or a fence inside one starts no code. */
const scanner = createDialect();
scanner.block.ruler.before(
  'table',
  'comment',
  (state, first, last, isSilent) => {
    const line = (number: number): string => blockLine(state, number);
    if ((state.sCount[first] ?? 0) - state.blkIndent >= 4 || !line(first).startsWith('<!--')) return false;
    // One that ends on its own line is left to the inline rule, since code may follow it there.
    if (line(first).includes('-->')) return false;
    if (isSilent) return true;
    let closing = first + 1;
    while (closing < last && !line(closing).includes('-->')) closing++;
    state.line = Math.min(closing + 1, last);
    return true;
  },
  { alt: ['paragraph', 'reference', 'blockquote'] },
);
/** Without this, each opening that is never closed would search the rest of its paragraph again. */
const lastClosings = new WeakMap<StateInline, number>();
scanner.inline.ruler.before('autolink', 'comment', (state) => {
  if (!state.src.startsWith('<!--', state.pos)) return false;
  if (!lastClosings.has(state)) lastClosings.set(state, state.src.lastIndexOf('-->'));
  if ((lastClosings.get(state) as number) < state.pos) return false;
  const end = state.src.indexOf('-->', state.pos) + 3;
  if (end > state.posMax) return false;
  state.pos = end;
  return true;
});

/** The positions of the openings that stand in code. Tokens keep no positions, so each opening is numbered first. */
function openingsInCode(text: string, pattern: RegExp): Set<number> {
  const nonce = randomHex(6);
  const found = new Set<number>();
  function visit(tokens: Token[]): void {
    for (const { type, content, children } of tokens) {
      // An image's text is shown without its code, and is no place for a comment.
      if (type === 'inline') visit(children ?? []);
      if (!/^(fence|code_block|code_inline)$/.test(type)) continue;
      for (const [, at] of content.matchAll(new RegExp(`${nonce}(\\d+)x`, 'g'))) found.add(Number(at));
    }
  }
  visit(
    scanner.parse(
      text.replace(pattern, (start, at) => `${start}${nonce}${at}x`),
      {},
    ),
  );
  return found;
}

function matchFrom(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** A comment that opens on the line may close on a later one, which then counts as the same line. */
function endOfLine(text: string, from: number, lastClosing: number): number {
  let stop = lastClosing >= from ? /<!--|\n|$/g : /\n|$/g;
  for (;;) {
    const { 0: found, index } = matchFrom(stop, text, from) as RegExpExecArray;
    // One that is never closed is left for the next pass, where it starts a line.
    if (found !== '<!--' || lastClosing < index + 2) return index;
    from = text.indexOf('-->', index + 2) + 3;
    // It may have closed inside another definition's note, which can run up to a blank line.
    if (text.slice(index, from).includes(']:')) stop = /<!--|\n[ \t>]*\n|$/g;
  }
}

/** Its note may have several lines, but no blank one. The rest of its last line goes with it. */
function endOfDefinition(text: string, index: number, lastClosing: number): number {
  const head = matchFrom(new RegExp(DEFINITION, 'y'), text, index + 1)?.[0] ?? '';
  const closer = head.slice(-1).replace('(', ')');
  const noteEnd = new RegExp(String.raw`(?<!\\)[${closer}]|(?=\n[ \t>]*\n)|$`, 'g');
  matchFrom(noteEnd, text, index + 1 + head.length);
  const end = endOfLine(text, noteEnd.lastIndex, lastClosing);
  // After a margin the line's end stays, or the margin would join the next line.
  const hasMargin = index > 0 && text[index - 1] !== '\n';
  return !hasMargin && text[end] === '\n' ? end + 1 : end;
}

export interface Separated {
  /** All that readers may get, by any route. Everything public is made from this. */
  text: string;
  /** The same with as many lines as the body, for naming a line. */
  aligned: string;
  comments: string[];
  hasUnclosed: boolean;
  /** What each pass took out, as offsets into the text that the pass before it left. */
  cuts: Range[][];
}

function separateOnce(
  text: string,
  pattern: RegExp,
  into: Pick<Separated, 'comments' | 'hasUnclosed' | 'cuts'>,
): Pick<Separated, 'text' | 'aligned'> {
  const openings = [...text.matchAll(pattern)];
  const inCode = openings.length ? openingsInCode(text, pattern) : undefined;
  const lastClosing = text.lastIndexOf('-->');
  const cuts: Range[] = [];
  let done = 0;
  for (const { 0: opening, index } of openings) {
    if (index < done || inCode?.has(index)) continue;
    let end = text.length;
    if (opening === '[') end = endOfDefinition(text, index, lastClosing);
    else if (lastClosing >= index + 2) end = text.indexOf('-->', index + 2) + 3;
    // As in CommonMark: never closed, one that starts a line runs to the end, and one within a line is text.
    else if (matchFrom(IN_MARGIN, text, index)) into.hasUnclosed = true;
    else continue;

    into.comments.push(text.slice(index, end).trim());
    cuts.push({ start: index, end });
    done = end;
  }
  if (cuts.length) into.cuts.push(cuts);
  return {
    text: replaceRanges(text, cuts, () => ''),
    aligned: replaceRanges(text, cuts, (comment) => comment.replace(/[^\n]+/g, '')),
  };
}

function separateAll(result: Separated, pattern: RegExp): void {
  // Taking one out can change what is code, or join two halves of another.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const isFirstCut = !result.comments.length;
    const { text, aligned } = separateOnce(result.text, pattern, result);
    if (text === result.text) return;
    result.text = text;
    // Only the first cut is made in a text that still has all of the body's lines.
    if (isFirstCut) result.aligned = aligned;
  }
  throw new Refusal('body.nested_comments', {});
}

/** Takes out an author's comments. Anything that may be one is taken out, unless it is certainly in code. */
export function separateComments(body: string): Separated {
  const result: Separated = { text: body, aligned: body, comments: [], hasUnclosed: false, cuts: [] };
  for (const pattern of OPENINGS) separateAll(result, pattern);
  return result;
}
