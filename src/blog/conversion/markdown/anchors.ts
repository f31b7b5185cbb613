// Here only a heading can be the target of a link, and each generator makes its ids in its own way.
import { unescape as decodePercents } from 'node:querystring';
import { findDeadAnchor } from '../../markdown/passes/heading-ids.ts';
import { factsOf } from '../../markdown/render.ts';
import { proseOf, replaceInProse } from '../literals.ts';
import type { Markup } from '../markup.ts';
import { headingLinesOf } from './heading-lines.ts';

const ID = String.raw`(?:name|id)=["']?(?<id>[^\s"'<>{}]+)["']?`;
const EMPTY_ANCHOR = String.raw`<(?:a|span|div)\s+${ID}\s*(?:/>|>\s*</(?:a|span|div)>)`;
const ANCHOR = String.raw`<(?:a|span)\s+${ID}\s*(?:/>|>(?<inner>[^<>\n]{0,500})</(?:a|span)>)`;
const HEADING = String.raw`#{1,6} [^\n]{1,500}`;
const LINK_WITHIN = /(?<=\]\(|^ {0,3}\[[^\]\n]{1,200}\]: )#(?<fragment>[^\s()]{1,1000})/gm;
const TARGET_OR_HEADING = new RegExp(String.raw`^(?<heading>#{1,6} .*)|<[a-z]+\s(?:[^<>]{0,500}\s)?${ID}`, 'gim');

/** Letters and digits, which is what all the generators' ids of one heading have in common. */
const lettersAndDigitsOf = (text: string): string => text.toLowerCase().replace(/\{#[^{}]*\}|[^\p{L}\p{N}]/gu, '');

/** An anchor in a heading, or an empty one just before it, becomes that heading's id. */
export function nameHeadings(body: string, markup: Markup): string {
  const named = (heading: string, id: string): string =>
    heading.includes('{#') ? heading : `${heading.trimEnd()} {#${id}}`;
  const before = new RegExp(String.raw`^${EMPTY_ANCHOR}\s*\n(?<heading>${HEADING})$`, 'gim');
  const within = new RegExp(`^(?<marks>#{1,6} )(?<head>.{0,500}?)${ANCHOR}(?<tail>.*)$`, 'gim');
  const text = replaceInProse(body, markup, before, ({ heading = '', id = '' }) => named(heading, id));
  return replaceInProse(text, markup, within, ({ marks, head, inner = '', tail, id = '' }) =>
    named(marks + `${head}${inner}${tail}`.trim(), id),
  );
}

/** For each id that an element has, the heading of its section. */
export function headingsByElementId(text: string, markup: Markup): Map<string, string> {
  const sections = new Map<string, string>();
  if (!/\s(name|id)=/i.test(text)) return sections;
  let heading = '';
  for (const { 0: source, index, groups } of proseOf(text, markup).matchAll(TARGET_OR_HEADING)) {
    if (groups?.id) sections.set(groups.id, heading);
    else heading = text.slice(index, index + source.length);
  }
  return sections;
}

/** Gives the id of the heading that a fragment meant, or nothing if it leads there already or means none. */
function headingFinder(text: string): (fragment: string, section?: string) => string | undefined {
  const { headings } = factsOf(text);
  const ids = new Map<string, string | undefined>();
  for (const { id, text } of headings.toReversed()) {
    // Kramdown leaves out the digits that a heading starts with.
    ids.set(lettersAndDigitsOf(text).replace(/^\d+/, ''), id).set(lettersAndDigitsOf(text), id);
  }
  // Older generators made the id from the heading as it was written, with the addresses of its links.
  for (const line of headingLinesOf(text).split('\n'))
    if (!ids.has(lettersAndDigitsOf(line)))
      ids.set(lettersAndDigitsOf(line), ids.get(lettersAndDigitsOf(line.replace(/\]\([^()]*\)/g, ''))));
  ids.delete('');
  return (fragment, section) =>
    findDeadAnchor([`#${fragment}`], headings) && ids.get(lettersAndDigitsOf(section ?? decodePercents(fragment)));
}

/** For a link from another article. */
export function findHeading(headingLines: string, fragment: string): string | undefined {
  return headingFinder(headingLines)(fragment);
}

/** Points each link within the article, if it leads nowhere, at the heading or the footnote that it meant. */
export function repairAnchors(text: string, markup: Markup, sections: Map<string, string>): string {
  if (text.search(LINK_WITHIN) < 0) return text;
  const find = headingFinder(text);
  return replaceInProse(text, markup, LINK_WITHIN, ({ fragment = '' }, source) => {
    const section = sections.get(decodePercents(fragment));
    // An id before the first heading is at the top of the page.
    if (section === '') return '#';
    const id = find(fragment, section);
    return id ? `#${id}` : source.replace(/^#fn:(\d+)$/, '#fn$1');
  });
}
