// A pending request that a fix has overtaken. Its asker or a reviewer brings it up to date, as its next round.

import { type Amending, amendRequest, findAmending } from '../../../approvals/amending.ts';
import { type Approval, requirePending } from '../../../approvals/queries.ts';
import type { Actor, Person } from '../../../audit/actor.ts';
import { change } from '../../../audit/change.ts';
import { authorize } from '../../../audit/permissions.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Store } from '../../../db/store.ts';
import { isSameContent } from '../../articles/content.ts';
import { moveOnto } from '../../articles/fixes/carrying.ts';
import { type Article, findArticle, requireArticle } from '../../articles/queries/articles.ts';
import { type Revision, requireRevision } from '../../articles/queries/revisions.ts';
import type { Blog } from '../../blog.ts';
import { asArticleRequest, asksForFix, type PublishInput } from './article-requests.ts';
import { type PreparedRevision, prepareChangedFix } from './changed-fix.ts';
import { findOutdatedFix } from './fix-requests.ts';
import { inputWithRevision } from './reviewers-fix.ts';

const ALLOWED: Amending[] = ['starts_again', 'starts_again_without_them'];

export type Overtaken =
  /** The work that it asks for has been carried on, with a fix, as the newest revision. */
  | { kind: 'carried_on'; newest: number }
  /** It asks for a fix, and another text has gone live since. */
  | { kind: 'outdated_fix'; fix: Revision };

async function findOvertaken(store: Store, approval: Approval): Promise<Overtaken | undefined> {
  const request = asArticleRequest(approval);
  const article = await findArticle(store, request.article_id);
  if (!article || request.revision === null || request.state !== 'pending') return undefined;
  const fix = await findOutdatedFix(store, article, request);
  if (asksForFix(request)) return fix && { kind: 'outdated_fix', fix };
  for (let number: number | null = article.newest_revision; number && number > request.revision; ) {
    number = (await requireRevision(store, article, number)).based_on;
    if (number === request.revision) return { kind: 'carried_on', newest: article.newest_revision };
  }
  return undefined;
}

export async function getOvertaken(blog: Blog, actor: Actor, approval: Approval): Promise<Overtaken | undefined> {
  authorize(actor, 'requests.read');
  return findOvertaken(blog, approval);
}

export async function mayUpdateRequest(blog: Blog, person: Person, approval: Approval): Promise<boolean> {
  authorize(person, 'articles.review');
  return ALLOWED.includes(await findAmending(blog, approval, person));
}

async function redoOnLive(store: Store, person: Person, article: Article, fix: Revision): Promise<PreparedRevision> {
  const live = article.live_revision && (await requireRevision(store, article, article.live_revision));
  const content = live && (await moveOnto(store, article, fix, fix, live));
  if (!live || !content) throw new Refusal('fix.clashes', {}, 'conflict');
  if (isSameContent(live, content)) throw new Refusal('fix.made_already', {}, 'conflict');
  return prepareChangedFix(store, person, article, live, content);
}

/** `seenNewest` is the newest revision that the person's page named. */
export async function updateRequest(blog: Blog, person: Person, id: string, seenNewest: number): Promise<void> {
  authorize(person, 'requests.decide');
  const before = await requirePending(blog, blog.kinds, id);
  const article = await requireArticle(blog, asArticleRequest(before).article_id);
  const overtaken = await findOvertaken(blog, before);
  if (!overtaken) throw new Refusal('fix.not_carried', {}, 'conflict');
  const { number, save } =
    overtaken.kind === 'outdated_fix'
      ? await redoOnLive(blog, person, article, overtaken.fix)
      : { number: overtaken.newest, save: async (): Promise<void> => {} };

  await change(blog, person, async (current) => {
    const { tx, at } = current;
    const approval = await requirePending(tx, blog.kinds, id);
    const { newest_revision, live_revision } = await requireArticle(tx, article.id);
    const isAsSeen =
      [newest_revision, article.newest_revision].every((newest) => newest === seenNewest) &&
      live_revision === article.live_revision;
    if (!isAsSeen || !ALLOWED.includes(await findAmending(tx, approval, person)))
      throw new Refusal('fix.not_carried', {}, 'conflict');
    const input = inputWithRevision(approval.input as PublishInput, number, at);
    await amendRequest(current, blog.kinds, approval, { input, save });
  });
}
