// Finds the addresses of a body's links and images, and any markup that shows as text.
import type { Token } from 'markdown-it';
import { randomHex } from '../../../base/secrets.ts';
import { separateComments } from '../parsing/comments.ts';
import { dialect } from '../parsing/dialect.ts';
import { attribute, normalized } from '../parsing/parser.ts';
import { HTML_TAG } from '../passes/warnings.ts';
import { applySplices, type Splice } from '../ranges.ts';

const BEFORE_ADDRESS = String.raw`(?<=\]\([ \t]{0,9}|^[ >]{0,9}\[(?!\^)[^\]\n]{1,200}\]:(?:[ \t]{0,9}\r?\n)?[ \t]{0,9})(?!#(?!comment-)|<>)`;
const ADDRESS = [
  '<[^<>\\n]{1,2000}>',
  String.raw`data:[^\s()]+`,
  // No Markdown, but editors write file names with spaces.
  String.raw`(?!https?:)[^\s"()][^\n"()]{0,300}\.(?:png|jpe?g|gif|webp|avif|svg)(?=\))`,
  String.raw`(?:[^\s()]|\([^\s()]{0,100}\)){1,2000}`,
].join('|');
const TEMPLATE = String.raw`\{\{[^\n]{0,300}?\}\}|\{%[^\n]{0,300}?%\}|\{\{[<%]|\{/\*|\{:[^\n{}]{1,300}\}|!?\[\[[^[\]\n]{1,300}\]\](?![(\[:])|%%|^::[a-z]+[{[]|^import [^\n]{1,200} from ['"]`;
const TAG = String.raw`<[a-z]\w{0,30}(?:\s[^<>]{0,2000})?/?>`;
const COMPONENT = /^<[A-Z]\w*(?:\s+\w+=|\s*\/>)/;
const PATTERN = new RegExp(
  `${BEFORE_ADDRESS}(?<address>${ADDRESS})|(?<url><https?://[^\\s<>]{1,2000}>|https?://)|(?<template>${TEMPLATE})|${TAG}`,
  'gim',
);

export interface Place {
  /**
   * The address of an image or a link; a URL that is its own link text; or markup that shows as text, which is either
   * HTML or a generator's own.
   */
  kind: 'image' | 'link' | 'url' | 'html' | 'template';
  text: string;
  start: number;
  /** Of an image. */
  alt?: string;
}

/** What could be a place, and what to put there so that it can be found among the tokens. */
function candidateAt(match: RegExpExecArray, mark: string): { place: Place; marked: string } | undefined {
  const { 0: text, index: start, input: body, groups: { address, url, template } = {} } = match;
  if (address) return { place: { kind: 'link', text, start }, marked: `https://${mark}.test` };
  if (url?.startsWith('<')) return { place: { kind: 'url', text, start }, marked: `<https://${mark}.test>` };
  if (url) {
    const whole = dialect.linkify.matchAtStart(body.slice(start, start + 3000))?.raw.replace(/(?<!\*)\*+$/, '');
    return whole ? { place: { kind: 'url', text: whole, start }, marked: `https://${mark}.` } : undefined;
  }
  const isComponent = COMPONENT.test(text) && !/\w/.test(body[start - 1] ?? '');
  if (body[start - 1] === '\\' || !(template || HTML_TAG.test(text) || isComponent)) return undefined;
  return { place: { kind: template ? 'template' : 'html', text, start }, marked: mark + text };
}

/** Finds places in the body as it is written. Tokens keep no positions, so each candidate is numbered and looked for. */
export function findPlaces(body: string): Place[] {
  const nonce = `n${randomHex(6)}`;
  const candidates: Place[] = [];
  const marks: Splice[] = [];
  for (const match of body.matchAll(PATTERN)) {
    const candidate = candidateAt(match, `${nonce}${candidates.length}x`);
    if (!candidate) continue;
    candidates.push(candidate.place);
    marks.push({ start: match.index, end: match.index + match[0].length, text: candidate.marked });
  }
  if (!candidates.length) return [];

  const found = new Set<Place>();
  const markedAddress = new RegExp(`^https://${nonce}(\\d+)x`);
  function visit(token: Token): void {
    const address = attribute(token, token.type === 'image' ? 'src' : 'href');
    const place = candidates[Number(markedAddress.exec(address)?.[1])];
    if (place) found.add(place);
    if (place && token.type === 'image') Object.assign(place, { kind: 'image', alt: token.content });
    for (const [, index] of token.type === 'text' ? token.content.matchAll(new RegExp(`${nonce}(\\d+)x`, 'g')) : []) {
      const markup = candidates[Number(index)];
      if (markup?.kind === 'html' || markup?.kind === 'template') found.add(markup);
    }
    token.children?.forEach(visit);
  }
  dialect.parse(separateComments(normalized(applySplices(body, marks))).text, {}).forEach(visit);
  const anyMark = new RegExp(`${nonce}\\d+x\\.?`, 'g');
  return candidates
    .filter((place) => found.has(place))
    .map((place) => ({ ...place, alt: place.alt?.replace(anyMark, '') }));
}
