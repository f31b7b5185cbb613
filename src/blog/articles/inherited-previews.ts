// Which previews the cards of a new revision get, when its maker gives none.
import type { Store } from '../../db/store.ts';
import { cardLinesIn } from './card-lines.ts';
import { type LinkPreview, previewsFor } from './link-previews.ts';
import { findArticle } from './queries/articles.ts';
import { findLinkPreviews, requireRevision } from './queries/revisions.ts';

/** Few, since the search holds the lock for writing. */
const REVISIONS_SEARCHED = 20;

/**
 * A card keeps the preview that it had in its base revision. A card that was removed and is now put back gets the preview
 * of the live or scheduled revision, unless a revision since then had the card without a preview, as after a restore.
 */
export async function findInheritedPreviews(
  store: Store,
  { id, base }: { id: number; base: number },
  cards: string[],
): Promise<LinkPreview[]> {
  if (!cards.length) return [];
  const kept = previewsFor(cards, await findLinkPreviews(store, id, base));
  const article = kept.length < cards.length && (await findArticle(store, id));
  if (!article) return kept;
  const approved = [article.live_revision, article.scheduled_revision].filter((number) => number !== null);
  const known: LinkPreview[] = [];
  for (const revision of approved) known.push(...(await findLinkPreviews(store, id, revision)));

  const keptUrls = new Set(kept.map(({ url }) => url));
  let returning = previewsFor(cards, known).filter(({ url }) => !keptUrls.has(url));
  const oldest = Math.max(Math.min(...approved), base - REVISIONS_SEARCHED) + 1;
  for (let earlier = base; earlier >= oldest && returning.length; ) {
    const { body, link_previews, based_on } = await requireRevision(store, article, earlier);
    earlier = based_on ?? earlier - 1;
    const hasCard = cardLinesIn(body);
    const withPreview = new Set(link_previews.map(({ url }) => url));
    kept.push(...returning.filter(({ url }) => withPreview.has(url)));
    returning = returning.filter(({ url }) => !withPreview.has(url) && !hasCard(url));
  }
  return [...kept, ...returning];
}
