import type { Store } from '../../../db/store.ts';

export async function isSlugInAnyRevision({ db }: Store, slug: string, exceptId = 0): Promise<boolean> {
  return !!(await db
    .selectFrom('revisions')
    .select('number')
    .where('slug', '=', slug)
    .where('article_id', '!=', exceptId)
    .limit(1)
    .executeTakeFirst());
}

/** Another article that is live under this slug, or is scheduled to be. */
export async function findSlugConflict({ db }: Store, slug: string, articleId: number): Promise<number | undefined> {
  const otherArticle = await db
    .selectFrom('revisions as r')
    .innerJoin('articles as a', 'a.id', 'r.article_id')
    .select('a.id')
    .where('r.slug', '=', slug)
    .where('a.id', '!=', articleId)
    .where((eb) => eb('r.number', '=', eb.ref('a.live_revision')).or('r.number', '=', eb.ref('a.scheduled_revision')))
    .executeTakeFirst();
  return otherArticle?.id;
}

export async function claimSlug({ db }: Store, slug: string, articleId: number): Promise<void> {
  await db
    .insertInto('slugs')
    .values({ slug, article_id: articleId })
    .onConflict((conflict) => conflict.column('slug').doUpdateSet({ article_id: articleId }))
    .execute();
}

/** Every slug that leads to the article. */
export async function findSlugs({ db }: Store, articleId: number): Promise<string[]> {
  const slugs = await db
    .selectFrom('slugs')
    .select('slug')
    .where('article_id', '=', articleId)
    .orderBy('slug')
    .execute();
  return slugs.map(({ slug }) => slug);
}
