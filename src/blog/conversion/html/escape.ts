// Keeps text from being read as any of the dialect's syntax.
import { asDestination } from '../../markdown/locating/addresses.ts';

const anyOf = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

const ALWAYS = /[\\`*[\]$]/;
const UNDERSCORE_AT_A_WORDS_EDGE = /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u;
const TILDE_THAT_MAY_PAIR = /(?<![^~])~|~(?![^~])/;
const TAG_OR_COMMENT = /<(?!\s)/;
const ENTITY = /&(?=#?\w{1,32};)/;
const EMOJI_NAME = /:(?!\d\d?:)(?=[\w+-]{1,60}:)/;
const HEADING_ID = /\{(?=#)/;
const SYNTAX = new RegExp(
  anyOf(ALWAYS, UNDERSCORE_AT_A_WORDS_EDGE, TILDE_THAT_MAY_PAIR, TAG_OR_COMMENT, ENTITY, EMOJI_NAME, HEADING_ID),
  'gu',
);

const BLOCK_MARKER = /^(?:#{1,6}(?!\S)|[>|]|\+(?!\S)|-(?![^\s|:-])|=+\s*$|:[:-])/;
const ITEM_NUMBER = /^(\d{1,9})([.)])(?!\S)/;

export function escapeText(text: string): string {
  return text.replace(SYNTAX, '\\$&');
}

export function escapeLineStart(line: string): string {
  return line.replace(BLOCK_MARKER, '\\$&').replace(ITEM_NUMBER, '$1\\$2');
}

/** The same address, in characters that end no link. */
export function escapeAddress(address: string): string {
  const encoded = address
    .trim()
    .replace(/[\t\n]/g, '')
    .replace(/[\s<>"\\`|]/g, encodeURIComponent);
  return asDestination(encoded).replace(new RegExp(ENTITY, 'g'), '&amp;');
}

/** What follows the address of a link or image that has a title. */
export function titleSuffix(title = ''): string {
  const text = withoutComment(title).replace(/\s+/g, ' ').replaceAll('"', "'").replaceAll('\\', '＼').trim();
  return text ? ` "${text.slice(0, 500).toWellFormed()}"` : '';
}

/** For the places where a backslash escapes nothing: an invisible word joiner keeps a comment from opening. */
export function withoutComment(text: string): string {
  return text.replaceAll('<!--', '<\u2060!--');
}

/** A run of the character that is longer than any in the text. */
export function fenceFor(text: string, character: '`' | ':', shortest: number): string {
  let length = shortest;
  for (const [run] of text.matchAll(new RegExp(`${character}+`, 'g'))) length = Math.max(length, run.length + 1);
  return character.repeat(length);
}
