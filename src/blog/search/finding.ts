// The search of those who write: which articles match, where, and what it has not looked at.
import { setImmediate } from 'node:timers/promises';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Page } from '../../base/paging.ts';
import { type ArticleWithApproval, type ListFilter, listArticles, readFilter } from '../articles/articles.ts';
import { type Article, findArticles } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import { offloadFor } from '../worker/pool.ts';
import { findMatches, type Matches } from './matches.ts';

/** A body this short takes less time than the trip to a worker thread. */
const MAX_LENGTH_ON_MAIN_THREAD = 20_000;
const MAX_MISSED = 50;

export type FoundArticle = ArticleWithApproval & { matches?: Matches };

export interface Found extends Page<FoundArticle> {
  /** Some or all of the articles that match as readers see them, and no longer do in their newest revision. */
  missedIds: number[];
}

async function matchesIn(
  blog: Blog,
  actor: Actor,
  article: Article,
  words: string[],
  isLive: boolean,
): Promise<Matches> {
  const revision = await requireRevision(blog, article, (isLive && article.live_revision) || undefined);
  if (isLive) return offloadFor(actor, 'findLiveMatches', revision, words);
  if (revision.body.length >= MAX_LENGTH_ON_MAIN_THREAD) return offloadFor(actor, 'findMatches', revision, words);
  await setImmediate();
  return findMatches(revision, words);
}

export async function searchArticles(blog: Blog, actor: Actor, given: ListFilter): Promise<Found> {
  authorize(actor, 'articles.read');
  const page = await listArticles(blog, actor, given);
  if (!given.query && !given.topic) return { ...page, missedIds: [] };

  const filter = await readFilter(blog, actor, given);
  const { words = [], status } = filter;
  const items: FoundArticle[] = [];
  for (const article of page.items) {
    const matches = words.length ? await matchesIn(blog, actor, article, words, given.in === 'live') : undefined;
    items.push({ ...article, matches });
  }
  // It can read every live match, so without a status it is only for a result that looks complete.
  const mayMislead = status ? status === 'published' : !page.nextCursor;
  if (given.in || given.cursor || !mayMislead) return { ...page, items, missedIds: [] };

  const live = await findArticles(blog, { ...filter, in: 'live', hasNewerWork: true, limit: MAX_MISSED });
  const ids = live.map(({ id }) => id);
  const both = ids.length ? await findArticles(blog, { ...filter, ids, limit: ids.length }) : [];
  return { ...page, items, missedIds: ids.filter((id) => !both.some((article) => article.id === id)) };
}
