// The content of a tag is often indented for looks. In Markdown that would make it code.

import { coverageOf, replaceRanges } from '../markdown/ranges.ts';
import { FILLER, literalsOf } from './literals.ts';
import type { Markup } from './markup.ts';

const CODE_INDENT = 4;
const STARTS_WITH_BLANK_LINE = /^[ \t]*\n[ \t]*\n/;
const STARTS_WITH_MARKUP = /^\s*(?:<|\{[{%]|```|~~~)/;
/** Tags on the lines right after the opening one, up to a fence, and closing tags on the last lines, are never code. */
const INDENT_OF_TAGS =
  /(?<=\n)(?<=^(?:(?![ \t]*(?:```|~~~))[^\n]*\n(?![ \t]*\n)){1,20})[ \t]+(?=<)|(?<=\n)[ \t]+(?=(?:<\/\w+>\s*){1,20}$)/g;

/** Changes the text with the lines of each `<pre>` out of reach, since their indent is the code's own. */
function outsidePre(text: string, markup: Markup, change: (text: string) => string): string {
  const elements = literalsOf(text, { ...markup, language: 'html' }).filter(({ kind }) => kind === 'pre');
  const fences = literalsOf(text, markup).filter(({ kind }) => kind === 'fence');
  const inFence = coverageOf(text, fences);
  const own = elements.filter(({ start }) => !inFence[start]);
  return change(replaceRanges(text, own, (source) => source.replaceAll('\n', FILLER))).replaceAll(FILLER, '\n');
}

function withoutCommonIndent(text: string, mayBeCode: boolean): string {
  const indents = Array.from(text.matchAll(/\n([ \t]*)\S/g), ([, indent = '']) => indent);
  const common = indents.reduce((one, other) => (other.length < one.length ? other : one), indents[0] ?? '');
  const isCode = mayBeCode && (common.length >= CODE_INDENT || common.includes('\t'));
  return isCode ? text : text.replace(new RegExp(`\\n[ \\t]{0,${common.length}}`, 'g'), '\n');
}

/** In HTML, only what follows a blank line can be code. */
export function unindentElement(content: string, markup: Markup): string {
  const mayBeCode = markup.language !== 'mdx' && STARTS_WITH_BLANK_LINE.test(content);
  return outsidePre(content, markup, (text) =>
    mayBeCode ? withoutCommonIndent(text, true) : withoutCommonIndent(text, false).replace(INDENT_OF_TAGS, ''),
  );
}

/** A shortcode's content is Markdown from its first line. */
export function unindentShortcode(content: string, markup: Markup): string {
  const mayBeCode = markup.language !== 'mdx' && !STARTS_WITH_MARKUP.test(content);
  return outsidePre(content, markup, (text) => withoutCommonIndent(text, mayBeCode));
}
