// Readers get a body's source too: in the .md, in attributes and in search. This finds what a page doesn't show of it.
import type { Token } from 'markdown-it';
import { attribute, parser } from '../parsing/parser.ts';
import { isKnownLanguage } from '../passes/highlight.ts';
import { textOf } from '../passes/text.ts';
import { readMarkdown } from '../render.ts';
import { containerOf } from '../rules/containers.ts';
import { fenceOf, isDiagram } from '../rules/fences.ts';
import { isFormula } from '../rules/math.ts';

export interface UnshownText {
  kind: 'line' | 'row' | 'alt' | 'title' | 'label' | 'fence' | 'diagram' | 'formula';
  text: string;
}

export interface Link {
  href: string;
  /** The address with its escapes decoded. */
  address: string;
  label: string;
}

/** Anything but white space and ASCII punctuation, which is what markup is made of. */
const WORDING = /[^\s!-/:-@[-`{-~]/g;
const USUAL_EMBEDS = ['card', 'tweet', 'youtube', 'github', 'gist', 'speakerdeck', 'slideshare', 'docswell', 'codepen'];
const SHORT_NUMBER = /^\d{1,3}$/;
const EMPTY_LIST_ITEM = /^[\s>]*\d{1,3}[.)]\s*$/;

/** KaTeX's commands that drop their arguments, or can blank, cover or move them away. A test tries all the others. */
const HIDING_COMMANDS = [
  'mathchoice|TextOrMath|(?:err)?message|show|noexpand|href|url|includegraphics|html[A-Z]\\w*',
  '[gex]?def|(?:future)?let|(?:new|renew|provide)command|DeclareMathOperator|label|require',
  '[hv]?phantom|(?:text)?color|f?colorbox|tiny|rule|genfrac|above',
  '(?:math)?[lrc]lap|smash|raisebox|m?kern|[hm]skip|hspace|tmspace',
].join('|');
const MAY_HIDE_TEXT = [
  new RegExp(String.raw`\\(?:${HIDING_COMMANDS})(?![a-zA-Z])`),
  // Its internal commands.
  /\\[a-zA-Z]*@/,
  // A comment.
  /(?<!\\)(?:\\\\)*%/,
  // Negative spaces that add up, and a row with a negative gap.
  /(?:\\(?:!|neg[a-z]+space)[\s{}]*){4}|\\\\\s*\[(?!\s*[\d.])/,
];

function amountOfWording(text: string): number {
  return text.match(WORDING)?.length ?? 0;
}

/** Link definitions, footnotes that nothing refers to, and whatever else no block is made from. */
function* unrenderedLines(tokens: Token[], lines: string[]): Generator<UnshownText> {
  const isRendered = new Uint8Array(lines.length);
  for (const { type, map } of tokens) {
    if (!map) continue;
    if (/^(inline|fence|code_block|math_block|tr_open)$/.test(type)) isRendered.fill(1, ...map);
    if (/^container_\w+_open$/.test(type)) isRendered[map[0]] = 1;
  }
  for (const [number, text] of lines.entries()) {
    if (!isRendered[number] && !EMPTY_LIST_ITEM.test(text)) yield { kind: 'line', text };
  }
}

/** A table drops the cells that its header has no column for. */
function* overlongRows(tokens: Token[], lines: string[]): Generator<UnshownText> {
  let text = '';
  let shown = 0;
  for (const { type, map, content } of tokens) {
    if (type === 'tr_open') [text, shown] = [lines[map?.[0] ?? 0] ?? '', 0];
    if (type === 'inline') shown += amountOfWording(content);
    if (type === 'tr_close' && amountOfWording(text) > shown) yield { kind: 'row', text };
  }
}

/** A footnote that is written in place loses the footnotes inside it. */
function* nestedFootnotes(tokens: Token[]): Generator<UnshownText> {
  for (const [index, { map, children, content }] of tokens.entries()) {
    const isWrittenInPlace = !map && tokens[index - 2]?.type === 'footnote_open';
    if (isWrittenInPlace && children?.some(({ type }) => type === 'footnote_ref'))
      yield { kind: 'line', text: content };
  }
}

/** A fence shows a file name, and a language as colours. */
function hasUnshownInfo(token: Token): boolean {
  const { language, fileName, ignored } = fenceOf(token);
  const showsFileName = token.type === 'fence' && !isDiagram(token);
  const isKnown = language === 'math' || isKnownLanguage(language);
  return amountOfWording(ignored + (showsFileName ? '' : fileName) + (isKnown ? '' : language)) > 0;
}

function mayHideText({ content, meta }: Token): boolean {
  if (!meta?.html) return false;
  // A macro can drop its arguments, or stand for any command that does.
  if (meta.usedEarlierMacro) return true;
  // By the result, since dozens of commands set a colour.
  const isColoured = String(meta.html).includes(' mathcolor="');
  return isColoured || MAY_HIDE_TEXT.some((pattern) => pattern.test(content));
}

function* unshownOf(token: Token): Generator<UnshownText> {
  const { type, info, content } = token;
  if (type === 'link_open' || type === 'image') yield { kind: 'title', text: attribute(token, 'title') };
  const embed = String(token.meta?.embed ?? 'card');
  if (!USUAL_EMBEDS.includes(embed)) yield { kind: 'label', text: `@[${embed}]` };
  if (type === 'image') yield { kind: 'alt', text: content };
  const src = attribute(token, 'src');
  if (parser.normalizeLinkText(src) !== src) yield { kind: 'label', text: parser.normalizeLinkText(src) };
  if (token.meta?.writtenId) yield { kind: 'label', text: `{#${token.meta.writtenId}}` };
  if (/^container_\w+_open$/.test(type)) yield { kind: 'label', text: containerOf(info)?.attributes ?? '' };
  // Only a list's first number counts.
  if (type === 'list_item_open' && !SHORT_NUMBER.test(info)) yield { kind: 'label', text: info };
  if ((type === 'fence' || type === 'math_block') && hasUnshownInfo(token)) yield { kind: 'fence', text: info };
  // Only a browser can tell what a diagram draws of its source.
  if (isDiagram(token)) yield { kind: 'diagram', text: content };
  if (isFormula(token) && mayHideText(token)) yield { kind: 'formula', text: content };
}

function linksOf(inlines: Token[]): Link[] {
  const links: Link[] = [];
  let open: Link | undefined;
  for (const token of inlines) {
    if (token.type === 'link_close') open = undefined;
    else if (open) open.label += textOf(token);
    if (token.type !== 'link_open') continue;
    const href = attribute(token, 'href');
    open = { href, address: parser.normalizeLinkText(href), label: '' };
    links.push(open);
  }
  return links;
}

export function findUnshown(body: string): { texts: UnshownText[]; links: Link[] } {
  const { tokens, flattened, markdown, footnoteLabels } = readMarkdown(body, []);
  const lines = markdown.split('\n');
  const texts: UnshownText[] = [
    ...unrenderedLines(tokens, lines),
    ...nestedFootnotes(tokens),
    ...overlongRows(tokens, lines),
    ...flattened.flatMap((token) => [...unshownOf(token)]),
    ...footnoteLabels.flatMap((label) =>
      SHORT_NUMBER.test(label) ? [] : { kind: 'label' as const, text: `[^${label}]` },
    ),
  ];
  return {
    texts: texts.filter(({ text }) => amountOfWording(text) > 0).map(({ kind, text }) => ({ kind, text: text.trim() })),
    links: linksOf(flattened),
  };
}
