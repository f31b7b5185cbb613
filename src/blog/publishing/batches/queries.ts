import type { Store } from '../../../db/store.ts';

/** The id of its audit entry. */
export async function findLastTakeDown({ db }: Store, articleId: number): Promise<number | null> {
  const entries = await db
    .selectFrom('audit')
    .select('id')
    .where('article_id', '=', articleId)
    .where('action', 'in', ['article.unpublish', 'article.trash'])
    .orderBy('id', 'desc')
    .limit(1)
    .execute();
  return entries[0]?.id ?? null;
}
