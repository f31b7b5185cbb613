// Small things that some generators' Markdown has, and this blog's has not.
import { asDestination } from '../../markdown/locating/addresses.ts';
import { replaceInProse } from '../literals.ts';
import type { Markup } from '../markup.ts';

const DEFINITION = /(?<=^\n?|\n\n)(?<term>[^\s#>|:][^\n]{0,200})(?<definitions>(?:\n\n?: [^\n]+)+)/g;
const ROWS = /(?<=^\n?|\n\n)\|[^\n]*(?:\n\|[^\n]*)*(?=\n\n|\n?$)/g;
const SEPARATOR_ROW = /^\|[-:+| ]+$/m;
/** Neither a title nor a size follows the space. */
const ADDRESS_WITH_SPACE = /(?<=\]\()[^\s"'()<][^\n"'()=]{0,500} [^\n"'()=]{0,500}[^\s"'()=](?=\))/g;

/** Older parsers needed no space. A single `#` is left alone, since it may start a hashtag. */
export function spaceHeadings(text: string, markup: Markup): string {
  return replaceInProse(text, markup, /^#{2,6}(?=[^#\s])/gm, (_, marks) => `${marks} `);
}

export function convertDefinitions(text: string, markup: Markup): string {
  return replaceInProse(text, markup, DEFINITION, ({ term = '', definitions = '' }) => {
    const bold = term.includes('**') ? term.trim() : `**${term.trim()}**`;
    return bold + definitions.replace(/\n+: +/g, '  \n');
  });
}

/** Kramdown's tables need no row of headings, and may have `+` between their dashes. */
export function convertHeadlessTables(text: string, markup: Markup): string {
  return replaceInProse(text, markup, ROWS, (_, rows) => {
    if (SEPARATOR_ROW.test(rows)) return rows.replace(SEPARATOR_ROW, (row) => row.replaceAll('+', '|'));
    const [first = ''] = rows.split('\n', 1);
    const count =
      first
        .trim()
        .replace(/\|$/, '')
        .split(/(?<!\\)\|/).length - 1;
    return `|${' |'.repeat(count)}\n|${' --- |'.repeat(count)}\n${rows}`;
  });
}

/** Kramdown allows spaces in an address. */
export function encodeSpaces(text: string, markup: Markup): string {
  return replaceInProse(text, markup, ADDRESS_WITH_SPACE, (_, address) => asDestination(address));
}

/** Those of `remark-directive` that Astro's themes share. */
export function convertDirectives(body: string, markup: Markup): string {
  const text = replaceInProse(
    body,
    markup,
    /^::github\{repo="(?<repo>[\w./-]+)"\}/gm,
    ({ repo }) => `https://github.com/${repo}`,
  );
  return replaceInProse(
    text,
    markup,
    /(?<=^:{3,9}[a-z]{1,20})\{title="(?<title>[^"\n]*)"\}/gm,
    ({ title }) => `[${title}]`,
  );
}
