import { setTimeout } from 'node:timers/promises';
import { Outage } from '../../base/outage.ts';
import { unpack } from '../../db/formats/packed.ts';
import { inTransaction } from '../../db/store.ts';
import { type Revision, requireArticle, requireRevision } from '../articles/articles.ts';
import { findArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { findImageSizes } from '../images/queries.ts';
import { type Facts, RENDERER_VERSION, type Rendering } from '../markdown/facts.ts';
import { finishImages } from '../markdown/finish.ts';
import { classifyImage } from '../markdown/images.ts';
import { indexLive } from '../search/index-queries.ts';
import { renewPublicVersion } from '../settings/queries.ts';
import { findRendering, findUnrendered, saveRendering } from './queries.ts';
import { renderContent } from './recent-renderings.ts';

const RETRY_MS = 10_000;

export type { Facts };

type Stored = Omit<Rendering, 'text'>;

/** A revision as a page shows it. */
export interface Shown extends Stored {
  cover: { url: string; width?: number; height?: number } | undefined;
}

async function readRevision(blog: Blog, id: number, number: number): Promise<Revision> {
  return requireRevision(blog, await requireArticle(blog, id), number);
}

/** Writes nothing, and so waits for no writer. Don't call it in a transaction, which would wait for the renderer. */
export async function renderingOf(blog: Blog, article_id: number, revision: number): Promise<Stored> {
  const { lead, output } =
    (await findRendering(blog, { article_id, revision, version: RENDERER_VERSION })) ??
    (await renderContent(blog, await readRevision(blog, article_id, revision)));
  return { ...JSON.parse(await unpack(output)), lead };
}

/**
 * For a revision that this transaction is about to make live or schedule: search and lists read stored renderings.
 * Call `renderingOf` or `renderContent` before the transaction, or it will wait for the renderer.
 */
export async function storeRendering(tx: Blog, revision: Revision): Promise<void> {
  const key = { article_id: revision.article_id, revision: revision.number };
  if (await findRendering(tx, key)) return;
  await saveRendering(tx, { ...key, version: RENDERER_VERSION, ...(await renderContent(tx, revision)) });
}

async function renderAgain(blog: Blog, article_id: number, revision: number): Promise<void> {
  const rendering = await renderContent(blog, await readRevision(blog, article_id, revision));
  await inTransaction(blog, async (tx) => {
    const article = await findArticle(tx, article_id);
    const isLive = article?.live_revision === revision;
    if (!isLive && article?.scheduled_revision !== revision) return;
    await saveRendering(tx, { article_id, revision, version: RENDERER_VERSION, ...rendering });
    if (!isLive) return;
    await indexLive(tx, article_id);
    await renewPublicVersion(tx);
  });
}

/** Tries again for as long as the database is away or full. */
async function outlastOutage(work: () => Promise<void>, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      await setTimeout(RETRY_MS, undefined, { signal: stop }).catch(() => {});
    }
  }
}

/** After an upgrade, search and lists use the older renderings until this has replaced them. */
export async function renderOutdated(blog: Blog, stop: AbortSignal): Promise<void> {
  const failures: unknown[] = [];
  for (const { article_id, revision } of await findUnrendered(blog, RENDERER_VERSION)) {
    // One article that can't be rendered must not leave the others outdated.
    await outlastOutage(() => renderAgain(blog, article_id, revision), stop).catch((error) => failures.push(error));
  }
  if (failures.length) throw failures[0];
}

export async function show(
  blog: Blog,
  rendering: Stored,
  coverImage: string | null,
  imageHosts: string[],
): Promise<Shown> {
  const cover = coverImage ? classifyImage(coverImage) : undefined;
  const ids = [cover, ...rendering.facts.images].flatMap((image) => (image?.kind === 'own' ? image.id : []));
  const sizes = await findImageSizes(blog, ids);
  const hasCover = cover?.kind === 'own' || (cover?.kind === 'remote' && imageHosts.includes(cover.host));
  return {
    ...rendering,
    html: finishImages(rendering.html, imageHosts, sizes),
    cover: hasCover ? { url: cover.url, ...(cover.kind === 'own' && sizes.get(cover.id)) } : undefined,
  };
}
