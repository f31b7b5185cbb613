import { oneLine, shorten } from '../../base/text.ts';
import { LIMITS } from '../limits.ts';
import type { LinkPreview } from '../markdown/finishing/finish-cards.ts';
import { classifyImage } from '../markdown/images.ts';
import { playerForPage } from '../markdown/players.ts';

export type { LinkPreview };

/** Cleaning a text again changes nothing, so that it comes back from an export as it was. */
function cleanText(text: string, limit: number): string {
  const line = oneLine(text.slice(0, 10 * limit).replace(/\p{Surrogate}/gu, '\uFFFD')).replace(/ {2,}/g, ' ');
  return line.length > limit ? shorten(line, limit - 1) : line;
}

/** For what comes from another site or from a file. */
export function cleanPreview({ url, title, description, site_name, image, player }: LinkPreview): LinkPreview {
  return {
    url,
    title: cleanText(title, LIMITS.previewTitle),
    description: cleanText(description, LIMITS.previewDescription),
    site_name: cleanText(site_name, LIMITS.siteName),
    image,
    player: (player && playerForPage(url, player)?.url) || null,
  };
}

/** One for each card that has any, in the order of the cards. Of two for one URL, the later counts. */
export function previewsFor(cards: string[], known: LinkPreview[]): LinkPreview[] {
  const byUrl = new Map(known.map((preview) => [preview.url, preview]));
  return cards.flatMap((url) => byUrl.get(url) ?? []);
}

/** Those of `after` that `before` lacks, or has with other contents. */
export function changedPreviews(before: LinkPreview[], after: LinkPreview[]): LinkPreview[] {
  const known = new Set(before.map((preview) => JSON.stringify(preview)));
  return after.filter((preview) => !known.has(JSON.stringify(preview)));
}

/** The URLs of the cards that had a preview in `before`, and have none in `after`. */
export function lostPreviews(before: LinkPreview[], after: LinkPreview[], cards: string[]): string[] {
  const [had, has] = [new Set(before.map(({ url }) => url)), new Set(after.map(({ url }) => url))];
  return cards.filter((url) => had.has(url) && !has.has(url));
}

export function areSamePreviews(one: LinkPreview[], other: LinkPreview[]): boolean {
  return one.length === other.length && !changedPreviews(one, other).length;
}

export function pictureIdsOf(previews: LinkPreview[]): string[] {
  const sources = previews.map(({ image }) => classifyImage(image ?? ''));
  return sources.flatMap((source) => (source.kind === 'own' ? source.id : []));
}
