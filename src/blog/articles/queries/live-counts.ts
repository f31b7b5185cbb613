// How many listed articles each topic and each author has. The counts are stored, since the front page shows them, and
// counting would read every article each time that it is made.
import { type NotNull, sql } from 'kysely';
import type { Store } from '../../../db/store.ts';
import type { Credit } from '../../authors/article-queries.ts';

type Step = 1 | -1;

function selectListed({ db }: Store) {
  return db
    .selectFrom('articles')
    .select(['id', 'live_revision', 'author_id', 'byline', 'published_at'])
    .where('live_revision', 'is not', null)
    .where('kind', '=', 'article')
    .$narrowType<{ live_revision: NotNull; published_at: NotNull }>();
}

async function addToTopics({ db }: Store, articleId: number, revision: number, step: Step): Promise<void> {
  const topics = db
    .selectFrom('revision_topics')
    .select(['slug', 'name', sql.lit(step).as('count')])
    .where('article_id', '=', articleId)
    .where('revision', '=', revision);
  await db
    .insertInto('live_topics')
    .columns(['slug', 'name', 'count'])
    .expression(topics)
    .onConflict((conflict) =>
      conflict.columns(['slug', 'name']).doUpdateSet({ count: sql`live_topics.count + excluded.count` }),
    )
    .execute();
  if (step < 0) await db.deleteFrom('live_topics').where('count', '<=', 0).execute();
}

async function addToCredit(
  store: Store,
  { author_id, byline }: Omit<Credit, 'author_name'>,
  step: Step,
): Promise<void> {
  const credit = { author_id, byline };
  const earlier = await store.db
    .deleteFrom('live_credits')
    .where((eb) => eb.and(credit))
    .returning('count')
    .executeTakeFirst();
  const latest = await selectListed(store)
    .where((eb) => eb.and(credit))
    .orderBy('published_at', 'desc')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  // The articles decide whether there is a row, so that a wrong count can never stop a take-down.
  if (!latest) return;
  const count = Math.max(1, (earlier?.count ?? 0) + step);
  await store.db
    .insertInto('live_credits')
    .values({ ...credit, count, latest_at: latest.published_at, latest_id: latest.id })
    .execute();
}

/** Runs an update of an article's row, and moves the article from the counts that it was in to those that it is in now. */
export async function withCountsUpdated(store: Store, id: number, update: () => Promise<unknown>): Promise<void> {
  const findListed = () => selectListed(store).where('id', '=', id).executeTakeFirst();
  const before = await findListed();
  await update();
  const after = await findListed();
  if (before) {
    await addToTopics(store, id, before.live_revision, -1);
    await addToCredit(store, before, -1);
  }
  if (after) {
    await addToTopics(store, id, after.live_revision, 1);
    await addToCredit(store, after, 1);
  }
}

/** The most frequent first. */
export function findLiveTopics({ db }: Store, limit: number): Promise<{ name: string; count: number }[]> {
  return db
    .selectFrom('live_topics as t')
    .select([sql<string>`min(t.name)`.as('name'), sql<number>`sum(t.count)`.as('count')])
    .groupBy('t.slug')
    .orderBy(sql`sum(t.count)`, 'desc')
    .orderBy('t.slug')
    .limit(limit)
    .execute();
}

/** The most recently published first. */
export function countLiveCredits({ db }: Store): Promise<(Credit & { count: number })[]> {
  return db
    .selectFrom('live_credits as c')
    .leftJoin('user as u', 'u.id', 'c.author_id')
    .select(['c.author_id', 'c.byline', 'c.count', sql<string>`coalesce(c.byline, u.name, '')`.as('author_name')])
    .orderBy('c.latest_at', 'desc')
    .orderBy('c.latest_id', 'desc')
    .execute();
}
