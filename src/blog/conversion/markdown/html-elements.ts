// HTML within Markdown. An element that holds Markdown's blocks is translated here, and any other as plain HTML.
import { oneLine } from '../../../base/text.ts';
import { type Replacement, replaceElements, type WrittenElement } from '../elements.ts';
import { withoutHidden } from '../html/hidden.ts';
import { parseHtml } from '../html/tree.ts';
import { unindentElement } from '../indentation.ts';
import { proseOf } from '../literals.ts';
import { withMargin, withoutBlankEdges } from '../margins.ts';
import type { Loss, Markup } from '../markup.ts';
import { argumentsOf } from '../templates/arguments.ts';
import { convertFragment, convertWithinLine } from './html-fragments.ts';

const CONTAINERS = 'address article aside blockquote center details div footer header main nav p section'.split(' ');
const BLOCKS = `audio canvas dl figure form h1 h2 h3 h4 h5 h6 hr iframe object ol pre script style table template ul video
  dd dt figcaption li tbody td th thead tr`;
const INLINES = `a abbr b bdi big button cite code del dfn em embed font i img input ins kbd label link mark noscript picture
  q ruby s samp small source span strike strong sub sup svg time tt u var wbr br`;
const EMPTY = ['br', 'embed', 'hr', 'img', 'input', 'link', 'source', 'wbr'];
const IS_BLOCK = new Set([...CONTAINERS, ...BLOCKS.split(/\s+/)]);
/** Each character can be read in only one way, or a tag without an end would be tried in exponentially many. */
const PIECE_OF_ATTRIBUTES = String.raw`"[^"]*"|=\s*'[^'<]*'|=(?!\s*'[^'<]*')|[^<>"=]`;
/** Known names only, since prose is full of `Array<string>` and `<your name>`. */
const TAG = new RegExp(
  String.raw`(?:<(?<closes>/)|(?<!\\)<)(?<name>${[...IS_BLOCK, ...INLINES.split(/\s+/)].join('|')})(?=[\s/>])` +
    `(?<attributes>(?:${PIECE_OF_ATTRIBUTES}){0,2000}?)(?<isEmpty>/)?>`,
  'gid',
);
const SUMMARY = /^\s*(?:<div>\s*)?<summary\b[^<>]*>(?<title>.*?)<\/summary>/is;
const BLANK_LINE = /\n[ \t]*\n/;
const MARKDOWN_BLOCK = /\n[ \t]*(?:\n|```|~~~|#{1,6} |[-*+>] |\d+\. |\||:::|\$\$)|<details/;
/** What the HTML converter has to see whole. */
const PASTED_POST = /twitter-(tweet|video)|instagram-media|bluesky-embed|codepen/;
/** Kramdown reads no Markdown in a block of HTML, so this is not code there. */
const INDENTED_TAG = /\n[ \t]*\n(?: {4}|\t)[ \t]*<\/?[a-z]/i;
const MAX_DEPTH = 30;

interface Context {
  markup: Markup;
  losses: Loss[];
  depth: number;
}

const isHidden = ({ opening }: WrittenElement): boolean => !withoutHidden(parseHtml(opening)).length;

function convertContent(content: string, { markup, losses, depth }: Context): string {
  return withoutBlankEdges(convertHtmlElements(unindentElement(content, markup), markup, losses, depth + 1));
}

function details(content: string, context: Context): string {
  const summary = SUMMARY.exec(content);
  const title = oneLine(convertFragment(summary?.groups?.title ?? '', context.markup, context.losses));
  const rest = content.replace(SUMMARY, (head) => (/^\s*<div>/i.test(head) ? '<div>' : ''));
  return `${`:::details ${title}`.trimEnd()}\n${convertContent(rest, context)}\n:::`;
}

/** A tag that nothing closes is usually a mention, as in "the <div> element". */
function convertLoneTag(element: WrittenElement, { markup, losses }: Context): Replacement | undefined {
  const { name, attributes, opening, isStray, startsLine } = element;
  if (isStray && element.neighbours[0] === '\\') return undefined;
  if (name === 'br') return /^<br ?\/?>$/i.test(opening) ? undefined : { inline: '<br>' };
  const isEmpty = opening.endsWith('/>') || (EMPTY.includes(name) && (attributes.includes('=') || startsLine));
  if (isEmpty && !isStray) return placed(name, convertFragment(opening, markup, losses));
  if (/hidden|display/i.test(attributes) && isHidden(element)) {
    losses.push({ sample: opening, outcome: 'is hidden and never closed, so the text after it was left out.' });
    return { inline: '', hidesUntil: IS_BLOCK.has(name) && name !== 'p' ? /$/ : /\n[ \t]*\n|$/ };
  }
  const wasSwallowed = isStray || attributes.includes('=') || (startsLine && IS_BLOCK.has(name));
  return wasSwallowed ? { inline: '' } : undefined;
}

/** Zenn shows HTML as text, so there a tag is a mention, unless it is clearly left from a copy for another site. */
function isMentionOnZenn({ name, attributes, content, startsLine }: WrittenElement): boolean {
  if (content === undefined) return !EMPTY.includes(name);
  const isLikeMarkup = startsLine || attributes.includes('=');
  return !isLikeMarkup && (IS_BLOCK.has(name) || content.includes('\n'));
}

function placed(name: string, text: string): Replacement {
  return IS_BLOCK.has(name) || BLANK_LINE.test(text) ? { block: text } : { inline: text };
}

function holdsBlocks({ name, opening, content = '' }: WrittenElement, { generator }: Markup): boolean {
  if (IS_BLOCK.has(name) && !CONTAINERS.includes(name)) return false;
  if (!IS_BLOCK.has(name)) return BLANK_LINE.test(content) && !['a', 'code', 'svg', 'picture'].includes(name);
  const isHtmlThroughout = PASTED_POST.test(opening) || (generator === 'Jekyll' && INDENTED_TAG.test(content));
  return MARKDOWN_BLOCK.test(content) && !isHtmlThroughout;
}

function convertElement(element: WrittenElement, context: Context): Replacement | undefined {
  const { name, attributes, content, source, neighbours } = element;
  if (context.markup.generator === 'Zenn' && isMentionOnZenn(element)) return undefined;
  if (content === undefined) return convertLoneTag(element, context);
  if (isHidden(element)) return { inline: '' };
  if (name === 'details') return { block: details(content, context) };
  if (!IS_BLOCK.has(name) && !holdsBlocks(element, context.markup))
    return placed(name, convertWithinLine(source, neighbours, context.markup, context.losses));
  if (!holdsBlocks(element, context.markup)) {
    const text = convertFragment(source, context.markup, context.losses);
    const id = /^h\d$/.test(name) && text.startsWith('#') && !text.includes('{#') && argumentsOf(attributes)('id');
    return placed(name, id && /^[^\s{}]+$/.test(id) ? `${text} {#${id}}` : text);
  }
  const text = convertContent(content, context);
  return { block: name === 'blockquote' ? `> ${withMargin(text, '> ')}` : text };
}

export function convertHtmlElements(text: string, markup: Markup, losses: Loss[], depth = 0): string {
  if (depth > MAX_DEPTH || text.search(TAG) < 0) return text;
  return replaceElements(text, proseOf(text, markup), TAG, (element) =>
    convertElement(element, { markup, losses, depth }),
  );
}
