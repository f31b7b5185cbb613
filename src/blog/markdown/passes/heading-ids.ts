import { unescape as decodePercents } from 'node:querystring';
import Slugger from 'github-slugger';
import type { Token } from 'markdown-it';
import { oneLine, shorten } from '../../../base/text.ts';
import type { Anchor } from '../facts.ts';
import { textOf } from './text.ts';

const MAX_LENGTH = 200;
const LOWEST_LEVEL_WITH_ID_ON_ZENN = 4;

/** The ids of footnotes and diagrams, and of the admin pages that show an article. A test looks for others. */
const RESERVED_IDS = [
  /^fn(ref)?\d+(:\d+)?$/,
  /^[di]?mermaid-diagram-/,
  /^Comment-/,
  /^(Difference|decisionForm|editorForm|fieldProblem|mainContent)$/,
];

interface Heading extends Anchor {
  token: Token;
  parts: Token[];
}

/** Ids are made before `:tada:` becomes a picture. */
function writtenText(parts: Token[]): string {
  return parts.map((part) => (part.type === 'emoji' ? part.markup : textOf(part))).join('');
}

function textToSlug({ parts }: Heading): string {
  const text = shorten(oneLine(writtenText(parts)), MAX_LENGTH);
  const hasWords = /[\p{L}\p{N}]/u.test(text);
  return hasWords && !/^fn(ref)?\d+$/i.test(text) ? text : `section ${text}`;
}

/** Zenn percent-encodes this. A browser decodes a link's fragment, so it finds the plain form too. */
function zennSlug({ level, parts }: Heading): string | undefined {
  if (level > LOWEST_LEVEL_WITH_ID_ON_ZENN) return undefined;
  const text = writtenText(parts.filter(({ type }) => /^(text|code_inline|emoji)$/.test(type)));
  return text.trim().toLowerCase().replace(/\s+/g, '-');
}

function qiitaSlug({ parts }: Heading): string {
  const notWordOrDash = /[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} -]/gu;
  return writtenText(parts).toLowerCase().replace(notWordOrDash, '').replaceAll(' ', '-');
}

function addAliases(headings: Heading[], slugOf: typeof zennSlug, claim: (id: string) => boolean): void {
  const counts = new Map<string, number>();
  for (const heading of headings) {
    const slug = slugOf(heading);
    if (slug === undefined || slug.length > MAX_LENGTH) continue;
    const earlier = counts.get(slug) ?? 0;
    counts.set(slug, earlier + 1);
    const alias = earlier ? `${slug}-${earlier}` : slug;
    if (claim(alias)) heading.aliases.push(alias);
  }
}

/**
 * Gives each heading its `{#id}`, or else the id that GitHub would, and as aliases those that Zenn and Qiita would.
 * Where two headings want one id, it goes in that order.
 */
export function anchorHeadings(tokens: Token[]): Anchor[] {
  const taken = new Set<string>();
  function claim(id: string): boolean {
    if (!id || taken.has(id) || RESERVED_IDS.some((pattern) => pattern.test(id))) return false;
    taken.add(id);
    return true;
  }

  const headings = tokens.flatMap((token, index): Heading | [] => {
    if (token.type !== 'heading_open') return [];
    const inline = tokens[index + 1] as Token;
    const written = String(token.meta?.writtenId ?? '');
    const text = shorten(oneLine(textOf(inline)), MAX_LENGTH);
    const id = claim(written) ? written : '';
    return { token, parts: inline.children ?? [], level: Number(token.tag.slice(1)), text, id, aliases: [] };
  });
  const slugger = new Slugger();
  for (const heading of headings) {
    for (let text = textToSlug(heading); !heading.id; ) {
      const slug = slugger.slug(text);
      if (claim(slug)) heading.id = slug;
      else if (!taken.has(slug)) text = `section ${text}`;
    }
  }
  addAliases(headings, zennSlug, claim);
  addAliases(headings, qiitaSlug, claim);

  return headings.map(({ token, level, text, id, aliases }) => {
    token.meta = { ...token.meta, id, aliases };
    return { level, text, id, aliases };
  });
}

/** As in a browser, a fragment is tried as it is written, and then decoded. */
export function findDeadAnchor(links: string[], headings: Anchor[]): string | undefined {
  const ids = new Set(headings.flatMap(({ id, aliases }) => [id, ...aliases]));
  return links.find((link) => {
    if (!link.startsWith('#')) return false;
    const fragment = link.slice(1);
    const isTopOrFootnote = /^(top|fn\d+)?$/.test(fragment);
    return !isTopOrFootnote && !ids.has(fragment) && !ids.has(decodePercents(fragment));
  });
}
