import type { Token } from 'markdown-it';
import { message } from '../../base/message.ts';
import { oneLine, quote, shorten } from '../../base/text.ts';
import type { Facts, Rendering } from './facts.ts';
import { typeset } from './formulas/typeset.ts';
import { classifyImage, withUploadPaths } from './images.ts';
import { separateComments } from './parsing/comments.ts';
import { dialect } from './parsing/dialect.ts';
import { attribute, normalized } from './parsing/parser.ts';
import { anchorHeadings, findDeadAnchor } from './passes/heading-ids.ts';
import { colourFences } from './passes/highlight.ts';
import { plainTextOf, sourcesOf } from './passes/text.ts';
import { warningsAbout } from './passes/warnings.ts';
import { playerOf } from './players.ts';
import { isCard, mayPlay, withoutCards } from './rules/cards.ts';
import { isDiagram } from './rules/fences.ts';
import { isFormula } from './rules/math.ts';

const LEAD_CHARACTERS = 140;
const LEAD_PARAGRAPHS = 10;

/** Gives each upload its path, since the blog may no longer own an address that it had. Returns what they were called. */
function shortenUploads(images: Token[], origins: string[]): Set<string> {
  const written = new Set<string>();
  for (const image of images) {
    const source = classifyImage(attribute(image, 'src'), origins);
    if (source.kind !== 'own') continue;
    written.add(attribute(image, 'src'));
    image.attrSet('src', source.url);
  }
  return written;
}

interface Parsed extends Pick<Rendering, 'facts' | 'markdown'> {
  tokens: Token[];
  /** The same, with the children of each inline token in its place. */
  flattened: Token[];
  footnoteLabels: string[];
}

export function readMarkdown(body: string, origins: string[]): Parsed {
  const { text: markdown, aligned, comments, hasUnclosed } = separateComments(normalized(body));
  const env: { footnotes?: { refs?: object } } = {};
  const tokens = dialect.parse(markdown, env);
  const all = tokens.flatMap((token) => (token.type === 'inline' ? (token.children ?? []) : token));
  const urls = (type: string, name: string): string[] => [
    ...new Set(all.flatMap((token) => (token.type === type ? attribute(token, name) : []))),
  ];
  const uploads = shortenUploads(
    all.filter(({ type }) => type === 'image'),
    origins,
  );
  const formulas = all.filter(isFormula);
  typeset(formulas, markdown.length);

  const headings = anchorHeadings(tokens);
  const links = urls('link_open', 'href');
  const cards = all.filter(isCard);
  const warnings = warningsAbout(tokens, aligned);
  if (hasUnclosed) warnings.push(message('body.unclosed_comment', {}));
  const dead = findDeadAnchor(links, headings);
  if (dead) warnings.push(message('body.dead_anchor', { link: quote(dialect.normalizeLinkText(dead)) }));

  const facts = {
    images: urls('image', 'src').map((url) => classifyImage(url)),
    links,
    cards: [...new Set(cards.map((card) => attribute(card, 'href')))],
    headings,
    hasMath: formulas.some(({ meta }) => meta?.html),
    hasDiagram: all.some(isDiagram),
    hasEmbed: cards.some((card) => mayPlay(card) && playerOf(attribute(card, 'href'))),
    comments,
    warnings,
  };
  // The plugin puts a colon before each.
  const footnoteLabels = Object.keys(env.footnotes?.refs ?? {}).map((key) => key.slice(1));
  return { facts, tokens, flattened: all, footnoteLabels, markdown: withUploadPaths(markdown, uploads) };
}

export function factsOf(body: string, origins: string[] = []): Facts {
  return readMarkdown(body, origins).facts;
}

function leadOf(tokens: Token[]): string {
  const prose = tokens.filter((token, index) => token.level === 1 && tokens[index - 1]?.type === 'paragraph_open');
  const texts = prose.slice(0, LEAD_PARAGRAPHS).map(({ children }) =>
    withoutCards(children ?? [])
      .map(plainTextOf)
      .join(''),
  );
  return shorten(oneLine(texts.join(' ')).replace(/ {2,}/g, ' '), LEAD_CHARACTERS);
}

/** Text in, safe HTML out. It can take seconds, so it belongs on a worker thread. */
export async function renderMarkdown(body: string, origins: string[] = [], isColoured = true): Promise<Rendering> {
  const { facts, tokens, markdown } = readMarkdown(body, origins);
  if (isColoured) await colourFences(tokens.filter(({ type }) => type === 'fence'));
  return {
    facts,
    markdown,
    html: dialect.renderer.render(tokens, dialect.options, {}),
    text: tokens.map(plainTextOf).filter(Boolean).join('\n'),
    sources: sourcesOf(tokens),
    lead: leadOf(tokens),
  };
}
