// Kramdown's `{: .class}` and Goldmark's `{.class}`. Only a heading's id and an image's size have a form here.
import { FILLER, replaceInProse } from '../literals.ts';
import type { Markup } from '../markup.ts';
import { argumentsOf } from '../templates/arguments.ts';

const KRAMDOWN = String.raw`\{:(?![:/])[^{}\n]{0,300}\}`;
const GOLDMARK = String.raw`\{ ?(?:[.#][a-z_][\w-]*|[a-z-]+="[^"\n]*")(?: [^{}\n]{0,300})?\}`;
const COMMENT = /\{::comment\}.*?(?:\{:\/(?:comment)?\}|$)/gs;
const EXTENSION = /\{::(?:options|nomarkdown)[^{}\n]*\}|\{:\/(?:nomarkdown)?\}/g;
const ABBREVIATION = /^\*\[[^\]\n]{1,100}\]:.*\n?/gm;
/** Kramdown puts the table in place of the list before it. The blog makes its own. */
const TABLE_OF_CONTENTS =
  /^(?:(?:[-*+]|1\.) .*\n)?[ \t]*\{: ?toc[^{}\n]*\}[ \t]*$|^(?:\[\[?(?:toc|:contents)\]\]?)[ \t]*$/gim;

function idIn(list: string): string | undefined {
  return /(?<=[{:\s]#|\bid=")[^\s"{}]+/.exec(list)?.[0];
}

function sizeIn(list: string): string {
  const get = argumentsOf(list.replace(/^\{:?|\}$/g, ''));
  const width = get('width') || /(?<![\w-])width:\s*([^;]+)/.exec(get('style'))?.[1] || '';
  const [, number, percent = ''] = /^(\d+)(%)?/.exec(width) ?? [];
  const height = /^\d+(?!\d|%)/.exec(get('height'))?.[0];
  return number ? ` =${number}${percent}x` : height ? ` =x${height}` : '';
}

export function withoutKramdownComments(text: string, markup: Markup): string {
  return replaceInProse(text, markup, COMMENT, () => '');
}

export function withoutTableOfContents(text: string, markup: Markup): string {
  return replaceInProse(text, markup, TABLE_OF_CONTENTS, () => '');
}

export function convertAttributes(body: string, markup: Markup): string {
  const isGoldmark = markup.generator === 'Hugo';
  const syntax = isGoldmark ? GOLDMARK : KRAMDOWN;
  const replace = (text: string, pattern: string, by: Parameters<typeof replaceInProse>[3]): string =>
    replaceInProse(text, markup, new RegExp(pattern, 'gm'), by);
  let text = replace(body, `${EXTENSION.source}|${ABBREVIATION.source}`, () => '');
  text = replace(text, String.raw`(?<=^#{1,6} .{1,500})[ \n]?(?<list>${syntax})[ \t]*$`, ({ list = '' }) =>
    idIn(list) ? ` {#${idIn(list)}}` : '',
  );
  text = replace(
    text,
    String.raw`(?<image>!\[[^\]\n]{0,1000}\]\([^()\n]{1,2000})\)\n?(?<list>${syntax})`,
    ({ image, list = '' }) => `${image}${sizeIn(list)})`,
  );
  text = replace(text, String.raw`^[ \t>]{0,100}${syntax}[ \t]*(?:\n|$)`, () => '');
  // Within a line, only Kramdown has them, and only right after an element. So `a {:b => 1}` is text.
  return isGoldmark
    ? text
    : replace(text, String.raw`(?<=[)\]*_>\x60$${FILLER}])${syntax}|(?<=^ *[-*+] )${syntax} ?`, () => '');
}
