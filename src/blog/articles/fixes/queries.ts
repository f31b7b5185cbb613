import type { Writer } from '../../../audit/actor.ts';
import { madeBy } from '../../../audit/actor.ts';
import type { Store } from '../../../db/store.ts';
import type { Article } from '../queries/articles.ts';
import type { Revision } from '../queries/revisions.ts';

/** A revision that readers have, or are to get. */
export type PublicText = 'live' | 'scheduled';

type Fix = Pick<Revision, 'article_id' | 'number' | 'fix_of'>;

/** What a fix was made from, the nearest first, down to a revision that is no fix. Empty for any other revision. */
export async function findFixedRevisions({ db }: Store, { article_id, number, fix_of }: Fix): Promise<number[]> {
  if (fix_of === null) return [];
  const fixes = await db
    .selectFrom('revisions')
    .select(['number', 'based_on'])
    .where('article_id', '=', article_id)
    .where('fix_of', '=', fix_of)
    .execute();
  const bases = new Map(fixes.map((fix) => [fix.number, fix.based_on]));
  const fixed = [];
  for (let base = bases.get(number); base; base = bases.get(base)) fixed.push(base);
  return fixed;
}

/** Nothing for a revision that is no fix, or whose text has been replaced since. */
export async function findFixedText(store: Store, article: Article, revision: Fix): Promise<PublicText | undefined> {
  for (const number of await findFixedRevisions(store, revision)) {
    if (number === article.live_revision) return 'live';
    if (number === article.scheduled_revision) return 'scheduled';
  }
  return undefined;
}

/** Those that this person made by hand, or that this very token made. The latest first. */
export function findFixesBy(
  { db }: Store,
  writer: Writer,
  articleId: number,
  limit: number,
): Promise<(Fix & Pick<Revision, 'created_at'>)[]> {
  const { admin_id, token_id } = madeBy(writer);
  return db
    .selectFrom('revisions')
    .select(['article_id', 'number', 'fix_of', 'created_at'])
    .where('article_id', '=', articleId)
    .where('fix_of', 'is not', null)
    .where('admin_id', '=', admin_id)
    .where('token_id', token_id === null ? 'is' : '=', token_id)
    .orderBy('number', 'desc')
    .limit(limit)
    .execute();
}

/** Whether it is that revision, a fix that builds on it, or work that was saved after it. */
export async function includesRevision(store: Store, revision: Fix, number: number): Promise<boolean> {
  if (revision.number === number || (revision.fix_of ?? revision.number) > number) return true;
  return (await findFixedRevisions(store, revision)).includes(number);
}

/** Whether it fixes a text that has been replaced, and so would bring that text back. */
export async function isOutdatedFix(store: Store, article: Article, revision: Fix): Promise<boolean> {
  return revision.fix_of !== null && !(await findFixedText(store, article, revision));
}
