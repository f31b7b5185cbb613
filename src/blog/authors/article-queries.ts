// Who has written what. A byline stands in place of the account, and a fixed page is nobody's article.
import { type RawBuilder, sql } from 'kysely';
import type { Store } from '../../db/store.ts';

export interface Credit {
  author_id: string | null;
  byline: string | null;
  author_name: string;
}

function selectLive({ db }: Store) {
  return db.selectFrom('articles as a').where('a.live_revision', 'is not', null).where('a.kind', '=', 'article');
}

const NAME = sql<string>`coalesce(a.byline, (select name from "user" where id = a.author_id), '')`.as('author_name');

export function findLiveCredit(store: Store, articleId: number): Promise<Credit | undefined> {
  return selectLive(store).select(['a.author_id', 'a.byline', NAME]).where('a.id', '=', articleId).executeTakeFirst();
}

/** Also those of articles that are not live. */
export async function findBylines({ db }: Store): Promise<string[]> {
  const rows = await db.selectFrom('articles').select('byline').where('byline', 'is not', null).distinct().execute();
  return rows.flatMap(({ byline }) => byline || []);
}

/** 1 or 0, for the account whose id is in that column of the outer query. */
export function hasLiveArticle(store: Store, column: string): RawBuilder<number> {
  const own = selectLive(store)
    .select('a.id')
    .where('a.author_id', '=', sql.ref<string>(column))
    .where('a.byline', 'is', null);
  return sql`case when exists ${own} then 1 else 0 end`;
}

/** Nothing for someone who has no live article. */
export async function findNameIfPublished(store: Store, adminId: string): Promise<string | undefined> {
  const row = await store.db
    .selectFrom('user as u')
    .select('u.name')
    .where('u.id', '=', adminId)
    .where(hasLiveArticle(store, 'u.id'), '=', 1)
    .executeTakeFirst();
  return row?.name;
}
