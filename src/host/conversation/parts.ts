import type { ToolResultPart } from 'ai';
import { characterBoundary, formatCount } from '../../base/text.ts';
import type { Content } from '../content.ts';
import { estimateTokens } from '../models/tokens.ts';

export const PART_CHARACTERS = 30_000;

/** Where a text begins in a stored result. These are the arguments of `read_more`. */
export type Place = { result: number; offset: number };

/** As much of a stored result as the model gets at once. */
export interface Part extends Content {
  place: Place;
}

/** The start of the text that fits into about that many tokens. */
export function cutToTokens(text: string, maxTokens: number): string {
  let cut = text;
  for (let tokens = estimateTokens(cut); tokens > maxTokens && cut; tokens = estimateTokens(cut)) {
    cut = cut.slice(0, characterBoundary(cut, Math.floor((cut.length * maxTokens) / tokens)));
  }
  return cut;
}

/** `excerpt` is the result's own text, and `text` adds how to read on. */
export function cutPart(
  whole: string,
  place: Place,
  maxTokens: number,
  maxCharacters = PART_CHARACTERS,
): { excerpt: string; text: string } {
  const from = characterBoundary(whole, Math.min(place.offset, whole.length));
  const excerpt = cutToTokens(whole.slice(from, characterBoundary(whole, from + maxCharacters)), maxTokens);
  if (excerpt.length === whole.length) return { excerpt, text: whole || '(empty)' };
  const to = from + excerpt.length;
  const next = to < whole.length ? ` For the rest, ${howToRead({ ...place, offset: to })}.` : '';
  return { excerpt, text: `${excerpt}\n[Characters ${from} to ${to} of ${formatCount(whole.length)}.${next}]` };
}

export function howToRead({ result, offset }: Place): string {
  return `call read_more with result ${result} and offset ${offset}`;
}

/** The place is kept in the message, for compaction. A provider reads only the options under its own name. */
export function withPlace(part: ToolResultPart, place: Place | undefined): ToolResultPart {
  return place ? { ...part, providerOptions: { ...part.providerOptions, ringi: place } } : part;
}

export function placeOf(part: ToolResultPart): Place | undefined {
  return part.providerOptions?.ringi as Place | undefined;
}
