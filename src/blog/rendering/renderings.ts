import { unpack } from '../../db/formats/packed.ts';
import type { Store } from '../../db/store.ts';
import type { Revision } from '../articles/articles.ts';
import { requireArticleRevision } from '../articles/queries/articles.ts';
import { findLinkPreviews } from '../articles/queries/revisions.ts';
import { findImageSizes } from '../images/queries.ts';
import { type FinishedRendering, RENDERER_VERSION, type Rendering } from '../markdown/facts.ts';
import { finishCards, type LinkPreview } from '../markdown/finishing/finish-cards.ts';
import { finishImages } from '../markdown/finishing/finish-images.ts';
import { classifyImage } from '../markdown/images.ts';
import { findRendering, saveRendering } from './queries.ts';
import { renderContent } from './recent-renderings.ts';

type StoredRendering = Omit<Rendering, 'text' | 'sources'>;
type WithPreviews = StoredRendering & { link_previews: LinkPreview[] };

/** Writes nothing, and so waits for no writer. Don't call it in a transaction, which would wait for the renderer. */
export async function renderingOf(store: Store, article_id: number, revision: number): Promise<WithPreviews> {
  const { lead, output } =
    (await findRendering(store, { article_id, revision, version: RENDERER_VERSION })) ??
    (await renderContent(store, await requireArticleRevision(store, article_id, revision)));
  const stored: StoredRendering = { ...JSON.parse(await unpack(output)), lead };
  return {
    ...stored,
    link_previews: stored.facts.cards.length ? await findLinkPreviews(store, article_id, revision) : [],
  };
}

/**
 * For a revision that this transaction is about to make live or schedule: search and lists read stored renderings.
 * Call `renderingOf` or `renderContent` before the transaction, or it will wait for the renderer.
 */
export async function storeRendering(tx: Store, revision: Revision): Promise<void> {
  const key = { article_id: revision.article_id, revision: revision.number };
  if (await findRendering(tx, key)) return;
  await saveRendering(tx, { ...key, version: RENDERER_VERSION, ...(await renderContent(tx, revision)) });
}

/** By their stored renderings, whose Markdown has no comments. */
export async function haveSamePublicText(tx: Store, ...revisions: [Revision, Revision]): Promise<boolean> {
  const texts = [];
  for (const { article_id, number } of revisions) {
    const stored = await findRendering(tx, { article_id, revision: number });
    if (!stored) return false;
    texts.push((JSON.parse(await unpack(stored.output)) as StoredRendering).markdown.trim());
  }
  return texts[0] === texts[1];
}

/** Gives cards their previews and images their sizes, and turns images on hosts that are not allowed into text. */
export async function finishRendering(
  store: Store,
  { link_previews, ...rendering }: WithPreviews,
  coverImage: string | null,
  imageHosts: string[],
): Promise<FinishedRendering> {
  const cover = coverImage ? classifyImage(coverImage) : undefined;
  const ids = [cover, ...rendering.facts.images].flatMap((image) => (image?.kind === 'own' ? image.id : []));
  const sizes = await findImageSizes(store, ids);
  const hasCover = cover?.kind === 'own' || (cover?.kind === 'remote' && imageHosts.includes(cover.host));
  const { html, hasEmbed } = finishCards(finishImages(rendering.html, imageHosts, sizes), link_previews);
  return {
    ...rendering,
    html,
    facts: { ...rendering.facts, hasEmbed },
    cover: hasCover ? { url: cover.url, ...(cover.kind === 'own' && sizes.get(cover.id)) } : undefined,
  };
}
