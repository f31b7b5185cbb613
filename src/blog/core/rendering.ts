import { fold } from '../../base/text.ts';
import { type Facts, RENDERER_VERSION, type Rendering } from '../markdown/facts.ts';
import { finishImages } from '../markdown/finish.ts';
import { classifyImage } from '../markdown/images.ts';
import { findArticle } from '../store/articles.ts';
import { unlessCannotWrite } from '../store/failures.ts';
import { findImageSizes } from '../store/images.ts';
import { findRendering, findUnrendered, saveRendering } from '../store/renderings.ts';
import { indexLive } from '../store/search.ts';
import { inTransaction } from '../store/store.ts';
import { requireArticle, requireRevision } from './articles.ts';
import type { Blog } from './blog.ts';
import { getOrigins } from './origins.ts';
import { renewPublicVersion } from './site.ts';
import { offload, TooComplex } from './worker/pool.ts';

export type { Facts };

type Stored = Omit<Rendering, 'text'>;

/** A revision as a page shows it. */
export interface Shown extends Stored {
  cover: { url: string; width?: number; height?: number } | undefined;
}

/** So that readers who arrive together share one rendering. */
const underWay = new WeakMap<Blog, Map<string, Promise<Stored>>>();

/** Renders a revision the first time that it is needed. Never call this in a transaction, which would wait for it. */
export async function renderingOf(blog: Blog, article_id: number, revision: number): Promise<Stored> {
  const stored = await findRendering(blog, { article_id, revision, version: RENDERER_VERSION });
  if (stored) return { ...stored, facts: JSON.parse(stored.facts) };
  const jobs = underWay.get(blog) ?? new Map<string, Promise<Stored>>();
  const key = `${article_id} ${revision}`;
  const job = jobs.get(key) ?? renderAndSave(blog, article_id, revision).finally(() => jobs.delete(key));
  underWay.set(blog, jobs.set(key, job));
  return job;
}

async function renderAndSave(blog: Blog, article_id: number, revision: number): Promise<Stored> {
  const content = await requireRevision(blog, await requireArticle(blog, article_id), revision);
  const origins = await getOrigins(blog);
  const rendering = await offload('render', content, origins, true).catch((error) =>
    error instanceof TooComplex ? offload('render', content, origins, false) : Promise.reject(error),
  );
  const folded_heading = fold([content.title, ...content.topics].join('\n'));
  await inTransaction(blog, async (tx) => {
    const article = await findArticle(tx, article_id);
    if (!article) return;
    await saveRendering(tx, {
      ...rendering,
      article_id,
      revision,
      version: RENDERER_VERSION,
      folded_heading,
      facts: JSON.stringify(rendering.facts),
    });
    if (article.live_revision !== revision) return;
    await indexLive(tx, article_id);
    await renewPublicVersion(tx);
  }).catch(unlessCannotWrite);
  return rendering;
}

/** After an upgrade, search and lists use the older renderings until this has replaced them. */
export async function renderOutdated(blog: Blog, stop: AbortSignal): Promise<void> {
  for (const { article_id, revision } of await findUnrendered(blog, RENDERER_VERSION)) {
    if (!stop.aborted) await renderingOf(blog, article_id, revision);
  }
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
