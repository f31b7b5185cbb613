import type { MarkdownIt, Token } from 'markdown-it';
import { attribute, escapeHtml } from '../parsing/parser.ts';

/** Later ones stay links, since each card costs time on every page and each preview room in every revision. */
const MAX_CARDS = 300;
const MAX_URL = 2000;

export function isCard({ type, meta }: Token): boolean {
  return type === 'link_open' && !!meta?.isCard;
}

/** As on Zenn, `@[card](URL)` is the way to get a card for a video. */
export function mayPlay({ meta }: Token): boolean {
  return meta?.embed !== 'card';
}

/** A card's three tokens: its link's start, its address and its end. */
export function withoutCards(inlines: Token[]): Token[] {
  return inlines.filter((_, index) => !inlines.slice(Math.max(0, index - 2), index + 1).some(isCard));
}

function endsLine(token: Token | undefined): boolean {
  return !token || token.type.endsWith('break');
}

function* linksAloneOnLine({ children }: Token): Generator<Token> {
  const inlines = (children ?? []).filter(({ type, content }) => type !== 'text' || content);
  for (const [index, token] of inlines.entries()) {
    if (token.type === 'link_open' && endsLine(inlines[index - 1]) && endsLine(inlines[index + 3])) yield token;
  }
}

/** Zenn's rule: a bare URL in a list, a quotation or a box stays a link. `@[card](URL)` is a card in any paragraph. */
function* cardsIn(blocks: Token[]): Generator<Token> {
  let depth = 0;
  for (const [index, block] of blocks.entries()) {
    if (!/^(paragraph|container_details)_/.test(block.type)) depth += block.nesting;
    if (block.type !== 'inline' || blocks[index - 1]?.type !== 'paragraph_open') continue;
    for (const link of linksAloneOnLine(block)) {
      const href = attribute(link, 'href');
      const isAskedFor = link.meta?.embed || (link.markup === 'linkify' && depth === 0);
      if (isAskedFor && href.length <= MAX_URL && /^https?:\/\//i.test(href) && URL.canParse(href)) yield link;
    }
  }
}

/** A card stays a link among the tokens, so that it is searched, checked and shown to reviewers like one. */
export function cards(markdown: MarkdownIt): void {
  markdown.core.ruler.push('card', ({ tokens }) => {
    for (const link of [...cardsIn(tokens)].slice(0, MAX_CARDS)) link.meta = { ...link.meta, isCard: true };
  });
  // In just this shape, which `finishCards` reads back.
  markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
    const token = tokens[index] as Token;
    if (!isCard(token)) return renderer.renderToken(tokens, index, options);
    const href = escapeHtml(attribute(token, 'href'));
    return `<a data-card="${mayPlay(token) ? 'may-play' : 'plain'}" href="${href}">`;
  };
}
