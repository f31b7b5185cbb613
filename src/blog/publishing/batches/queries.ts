import type { Store } from '../../../db/store.ts';

/** The id of the audit entry of the last time that the article was unpublished or trashed. */
export async function findLastTakeDown({ db }: Store, articleId: number): Promise<number | null> {
  const entry = await db
    .selectFrom('audit')
    .select('id')
    .where('article_id', '=', articleId)
    .where('action', 'in', ['article.unpublish', 'article.trash'])
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return entry?.id ?? null;
}
