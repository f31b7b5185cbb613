import { type Selectable, sql, type Updateable } from 'kysely';
import { withTopicList } from './revisions.ts';
import { containsAll, mayContain, removeFromIndexes } from './search.ts';
import type { Store } from './store.ts';
import type { Instant, Tables } from './tables.ts';

export type Status = 'draft' | 'scheduled' | 'published' | 'trashed';

/** An article's pointers, under the heading of its newest revision. */
export interface Article extends Selectable<Tables['articles']> {
  status: Status;
  author_name: string;
  title: string;
  slug: string;
  topics: string[];
  updated_at: Instant;
  live_slug: string | null;
}

export interface ArticleFilter {
  /** Without one, everything but the trash. */
  status?: Status;
  topicSlug?: string;
  /** Folded words that must all occur. */
  words?: string[];
  before?: number;
  limit: number;
}

export const AUTHOR_NAME = sql<string>`coalesce(a.byline, u.name, '')`;

const STATUS = sql<Status>`case
  when a.trashed_at is not null then 'trashed'
  when a.live_revision is not null then 'published'
  when a.scheduled_revision is not null then 'scheduled'
  else 'draft' end`;

function selectArticles({ db }: Store) {
  return db
    .selectFrom('articles as a')
    .leftJoin('user as u', 'u.id', 'a.author_id')
    .innerJoin('revisions as r', (join) =>
      join.onRef('r.article_id', '=', 'a.id').onRef('r.number', '=', 'a.newest_revision'),
    )
    .leftJoin('revisions as live', (join) =>
      join.onRef('live.article_id', '=', 'a.id').onRef('live.number', '=', 'a.live_revision'),
    )
    .selectAll('a')
    .select([STATUS.as('status'), AUTHOR_NAME.as('author_name'), 'live.slug as live_slug'])
    .select(['r.title', 'r.slug', 'r.topics', 'r.created_at as updated_at']);
}

export async function findArticle(store: Store, id: number): Promise<Article | undefined> {
  const row = await selectArticles(store).where('a.id', '=', id).executeTakeFirst();
  return row && withTopicList(row);
}

export async function findArticles(store: Store, filter: ArticleFilter): Promise<Article[]> {
  const { status, topicSlug, words, before, limit } = filter;
  let query = selectArticles(store).orderBy('a.id', 'desc').limit(limit);
  query = status ? query.where(STATUS, '=', status) : query.where('a.trashed_at', 'is', null);
  if (before !== undefined) query = query.where('a.id', '<', before);
  if (words?.length) {
    const texts = store.db
      .selectFrom('search_texts as s')
      .select('s.article_id')
      .where(sql<boolean>`s.article_id = a.id`)
      .where(containsAll(store, sql.ref('s.text'), words));
    query = query.where(mayContain(store, 'search_grams', sql.ref('a.id'), words)).where(({ exists }) => exists(texts));
  }
  if (topicSlug !== undefined) {
    const tagged = store.db
      .selectFrom('revision_topics')
      .select(['article_id', 'revision'])
      .where('slug', '=', topicSlug);
    query = query.where(sql<boolean>`(a.id, a.newest_revision) in ${tagged}`);
  }
  return (await query.execute()).map(withTopicList);
}

export async function findDueArticleIds({ db }: Store, now: Instant): Promise<number[]> {
  const rows = await db.selectFrom('articles').select('id').where('scheduled_at', '<=', now).execute();
  return rows.map(({ id }) => id);
}

export async function insertArticle(
  { db }: Store,
  author: { author_id: string | null; byline?: string | null },
): Promise<number> {
  const insert = db
    .insertInto('articles')
    .values({ ...author, newest_revision: 1 })
    .returning('id');
  return (await insert.executeTakeFirstOrThrow()).id;
}

export async function updateArticleRow(
  { db }: Store,
  id: number,
  changes: Updateable<Tables['articles']>,
): Promise<void> {
  await db.updateTable('articles').set(changes).where('id', '=', id).execute();
}

export async function deleteArticleRow(store: Store, id: number): Promise<void> {
  await removeFromIndexes(store, id);
  await store.db.deleteFrom('articles').where('id', '=', id).execute();
}
