// A fix of the live text also makes a new revision of the work that is under review. The review can go on with that.

import { type Amending, amendRequest, findAmending } from '../../approvals/amending.ts';
import { type Approval, requirePending } from '../../approvals/queries.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Store } from '../../db/store.ts';
import { requireArticle } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import { asArticleRequest, type PublishInput } from './article-requests.ts';
import { inputWithRevision } from './reviewers-fix.ts';

const ALLOWED: Amending[] = ['starts_again', 'starts_again_without_them'];

/** The newest revision, if only fixes lie between the one that was asked for and that. */
async function findSuccessor(store: Store, approval: Approval): Promise<number | undefined> {
  const { article_id, revision: asked } = asArticleRequest(approval);
  const article = await requireArticle(store, article_id);
  for (let number: number | null = article.newest_revision; asked && number && number > asked; ) {
    number = (await requireRevision(store, article, number)).based_on;
    if (number === asked) return article.newest_revision;
  }
  return undefined;
}

export async function getSuccessor(
  blog: Blog,
  person: Person,
  approval: Approval,
): Promise<{ number: number; mayFollow: boolean } | undefined> {
  authorize(person, 'articles.review');
  const number = await findSuccessor(blog, approval);
  return number ? { number, mayFollow: ALLOWED.includes(await findAmending(blog, approval, person)) } : undefined;
}

export async function followSuccessor(blog: Blog, person: Person, id: string, number: number): Promise<void> {
  authorize(person, 'requests.decide');
  await change(blog, person, async (current) => {
    const { tx, at } = current;
    const approval = await requirePending(tx, blog.kinds, id);
    const mayFollow = ALLOWED.includes(await findAmending(tx, approval, person));
    if (!mayFollow || (await findSuccessor(tx, approval)) !== number)
      throw new Refusal('fix.not_carried', {}, 'conflict');
    const input = inputWithRevision(approval.input as PublishInput, number, at);
    await amendRequest(current, blog.kinds, approval, { input, save: async () => {} });
  });
}
