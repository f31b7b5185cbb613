import createMarkdownIt, { type Env, type MarkdownIt, type StateBlock, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, withLineFeeds } from '../../../base/text.ts';

// A short text can stand for a huge page: a table's short rows are filled with empty cells.
const MAX_ELEMENTS = 400_000;

const SAFE_SCHEMES = new Set(['http:', 'https:', 'mailto:', 'tel:']);
// No real host is this long, even percent-encoded, and the URL parser takes quadratic time in a host's length.
const OVERLONG_HOST = /^(?:[a-z]+:)?\/*[^/?#]{2500}/i;

export function isSafeLink(url: string): boolean {
  return !OVERLONG_HOST.test(url) && SAFE_SCHEMES.has(URL.parse(url, 'https://relative.invalid')?.protocol ?? '');
}

function countElements(env: Env, count = 1): void {
  const elements = Number(env.elements ?? 0) + count;
  env.elements = elements;
  if (elements > MAX_ELEMENTS) {
    throw new Refusal('body.too_many_elements', { count: formatCount(MAX_ELEMENTS) }, 'too_large');
  }
}

/** CommonMark with tables, and with bounds on what a body can cost. */
export function createParser(): MarkdownIt {
  const markdown = createMarkdownIt({ html: false, breaks: true }).use(cjkFriendly);
  markdown.validateLink = isSafeLink;

  markdown.block.State = class extends markdown.block.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      countElements(this.env);
      return super.push(type, tag, nesting);
    }
  };

  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      countElements(this.env);
      return super.push(type, tag, nesting);
    }
  };

  // A quotation reads and copies all the lines that might continue it, and so does each one inside or after it.
  const tokenizeBlocks = markdown.block.tokenize.bind(markdown.block);
  markdown.block.tokenize = (state, startLine, endLine) => {
    if (state.parentType === 'blockquote') countElements(state.env, endLine - startLine);
    tokenizeBlocks(state, startLine, endLine);
  };

  return markdown;
}

/** Shared, so whatever adds a rule needs a parser of its own. */
export const parser = createParser();

export const { escapeHtml, unescapeAll } = parser.utils;

/** A line as a block rule sees it: without its indent, and the markers of the lists and quotations around it. */
export function blockLine({ src, bMarks, tShift, eMarks }: StateBlock, number: number): string {
  return src.slice((bMarks[number] ?? 0) + (tShift[number] ?? 0), eMarks[number]);
}

/** Makes plain text of whatever syntax it holds. */
export function escapePunctuation(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? '');
}

/** The text as markdown-it reads it. */
export function normalized(body: string): string {
  return withLineFeeds(body.replace(/^\uFEFF/, ''));
}
