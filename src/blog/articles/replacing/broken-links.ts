import type { Writer } from '../../../audit/actor.ts';
import type { Store } from '../../../db/store.ts';
import { findOrigins } from '../../images/host-queries.ts';
import { offloadFor } from '../../worker/pool.ts';
import { type Article, findArticles } from '../queries/articles.ts';
import { requireRevision } from '../queries/revisions.ts';
import { findSlugs } from '../queries/slugs.ts';
import type { BrokenLink } from './anchors.ts';
import type { ArticlePlan } from './planning.ts';

/** How many are read for each slug of an article whose headings change. */
const LINKING_ARTICLES_READ = 50;

/** `id` is the article that has the link. */
export type BrokenLinkIn = { id: number } & BrokenLink;

/** The blog's own links to headings that these plans change, in the texts as they will be. */
export async function findLinksBrokenBy(
  store: Store,
  writer: Writer,
  plans: ArticlePlan[],
  { isLive, origin }: { isLive: boolean; origin: string },
): Promise<BrokenLinkIn[]> {
  const origins = [origin, ...(await findOrigins(store))];
  async function bodyOf(article: Article): Promise<string> {
    const revisions = plans.find((plan) => plan.article.id === article.id)?.revisions ?? [];
    const planned = revisions.find(({ text }) => text === 'live') ?? revisions[0];
    const number = (isLive && article.live_revision) || undefined;
    return (planned?.content ?? (await requireRevision(store, article, number))).body;
  }

  const broken: BrokenLinkIn[] = [];
  for (const { article, results } of plans) {
    const anchors = results.find(({ count }) => count)?.anchors ?? [];
    if (!anchors.length) continue;
    const slugs = [...new Set([article.slug, ...(await findSlugs(store, article.id))])];
    const linking = new Map([[article.id, article]]);
    for (const slug of slugs) {
      for (const other of await findArticles(store, { words: [`${slug}#`], limit: LINKING_ARTICLES_READ }))
        linking.set(other.id, other);
    }
    for (const [id, other] of linking) {
      const target = { isSelf: id === article.id, slugs, origins, anchors };
      for (const link of await offloadFor(writer, 'findBrokenLinks', await bodyOf(other), target))
        broken.push({ id, ...link });
    }
  }
  return broken;
}
