import type { Actor } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import { topicSlug } from '../../articles/topic-names.ts';
import type { Blog } from '../../blog.ts';
import { findListedArticles, findLiveArticles, findNeighbourIds, type LiveArticle } from './live-queries.ts';

const RELATED = 3;
const TOPICS_COMPARED = 5;
const NEIGHBOURS_ON_EACH_SIDE = 20;

/** Those that share the most topics with it, where a rare topic counts for more. The latest fill what is left. */
export async function readRelated(blog: Blog, actor: Actor, { id, topics }: LiveArticle): Promise<LiveArticle[]> {
  authorize(actor, 'site.read');
  const scores = new Map<number, number>();
  for (const topic of topics.slice(0, TOPICS_COMPARED)) {
    const ids = await findNeighbourIds(blog, id, topicSlug(topic), NEIGHBOURS_ON_EACH_SIDE);
    for (const other of ids) scores.set(other, (scores.get(other) ?? 0) + 1 + 1 / ids.length);
  }
  const best = [...scores]
    .sort(([one, score], [other, otherScore]) => otherScore - score || Math.abs(one - id) - Math.abs(other - id))
    .slice(0, RELATED)
    .map(([other]) => other);
  const related = await findListedArticles(blog, best);
  const latest = related.length < RELATED ? await findLiveArticles(blog, { offset: 0, limit: RELATED + 1 }) : [];
  return [...related, ...latest.filter((other) => other.id !== id && !best.includes(other.id))].slice(0, RELATED);
}

/** In the order given, without those that are not live. */
export async function readListed(blog: Blog, actor: Actor, ids: number[]): Promise<LiveArticle[]> {
  authorize(actor, 'site.read');
  return findListedArticles(blog, ids);
}
