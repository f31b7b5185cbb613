import { sql } from 'kysely';
import type { Store } from '../../../db/store.ts';

export interface TopicUse {
  slug: string;
  name: string;
  articles: number;
  published: number;
}

/** The topics of newest, live and scheduled revisions outside the trash. A fixed page shows none. Drafts count, so this is not for readers. */
export function findTopics(
  { db }: Store,
  { after, startsWith = '', limit }: { after?: string; startsWith?: string; limit: number },
): Promise<TopicUse[]> {
  const isLive = sql`t.revision = a.live_revision`;
  return db
    .selectFrom('revision_topics as t')
    .innerJoin('articles as a', 'a.id', 't.article_id')
    .select([
      't.slug',
      sql<string>`coalesce(min(case when ${isLive} then t.name end), min(t.name))`.as('name'),
      sql<number>`count(distinct a.id)`.as('articles'),
      sql<number>`count(case when ${isLive} then 1 end)`.as('published'),
    ])
    .where('a.kind', '=', 'article')
    .where('a.trashed_at', 'is', null)
    .where(sql<boolean>`t.revision in (a.newest_revision, a.live_revision, a.scheduled_revision)`)
    .where('t.slug', '>', after ?? '')
    .where(sql<boolean>`substr(t.slug, 1, ${sql.lit([...startsWith].length)}) = ${startsWith}`)
    .groupBy('t.slug')
    .orderBy('t.slug')
    .limit(limit)
    .execute();
}

/** Outside the trash, and in any revision. */
export async function findArticleIdsWithTopic({ db }: Store, slug: string): Promise<number[]> {
  const rows = await db
    .selectFrom('revision_topics as t')
    .innerJoin('articles as a', 'a.id', 't.article_id')
    .select('a.id')
    .distinct()
    .where('t.slug', '=', slug)
    .where('a.trashed_at', 'is', null)
    .orderBy('a.id')
    .execute();
  return rows.map(({ id }) => id);
}
