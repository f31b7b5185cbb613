import { findLatestApprovals, findPending } from '../../approvals/queries.ts';
import { concludeReview, findOpenRound } from '../../approvals/rounds/queries.ts';
import { clearStampsOfSubject } from '../../approvals/routes/clearing.ts';
import { saveOutcome, supersedePending } from '../../approvals/write-queries.ts';
import type { Change } from '../../audit/change.ts';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Article } from '../articles/queries/articles.ts';
import type { ArticleAction, ArticleReason, ArticleRequest, PublishOutcome } from './article-requests.ts';
import { articleIdOf, articleSubject, asArticleRequest, correctionSubject } from './article-requests.ts';

/** By article id. */
export async function findLatestRequests(store: Store, articleIds: number[]): Promise<Map<number, ArticleRequest>> {
  const latest = await findLatestApprovals(store, articleIds.map(articleSubject), now());
  return new Map(latest.map((approval) => [articleIdOf(approval), asArticleRequest(approval)]));
}

/** Without an action, all that are pending about the article. */
export function supersedeRequests(
  { tx, at }: Change,
  articleId: number,
  reason: ArticleReason,
  action?: ArticleAction,
): Promise<void> {
  return supersedePending(tx, { subject: articleSubject(articleId), ...(action && { kind: action }) }, reason, at);
}

export function supersedeCorrections({ tx, at }: Change, articleId: number, reason: ArticleReason): Promise<void> {
  return supersedePending(tx, { subject: correctionSubject(articleId) }, reason, at);
}

/** Publishing would leave the new text out, and deleting would take it along unseen. */
export async function supersedeForNewRevision(current: Change, articleId: number): Promise<void> {
  await supersedeRequests(current, articleId, 'revised', 'publish');
  await supersedeRequests(current, articleId, 'revised', 'delete');
}

/** Whether a new revision would end a request that someone else has made. */
export async function hasRequestOfOthers(store: Store, articleId: number, adminId: string): Promise<boolean> {
  const pending = await findPending(store, { subject: articleSubject(articleId) }, now());
  return pending.some(({ kind, admin_id }) => kind !== 'unpublish' && admin_id !== adminId);
}

export async function supersedeRequestsToPublish({ tx, at }: Change, articleId: number, number: number): Promise<void> {
  for (const approval of await findPending(tx, { kind: 'publish', subject: articleSubject(articleId) }, at)) {
    if (asArticleRequest(approval).revision === number)
      await supersedePending(tx, { id: approval.id }, 'published', at);
  }
}

/** A person may publish what was under review, or something newer, without approving its request. */
export async function concludeReviewUpTo({ tx, at }: Change, articleId: number, number: number): Promise<void> {
  const round = await findOpenRound(tx, { kind: 'publish', subject: articleSubject(articleId) });
  if (!round || round.state === 'pending') return;
  if ((asArticleRequest(round).revision ?? 0) <= number) await concludeReview(tx, round, at);
}

/** Those who stamped were shown the difference from what was live or scheduled then. */
export function clearStampsToPublish(current: Change, articleId: number): Promise<void> {
  return clearStampsOfSubject(current, { kind: 'publish', subject: articleSubject(articleId) });
}

/** Tells the request that made the article's schedule, if one did, what has become of it. */
export function reportSchedule({ tx }: Change, { id }: Article, outcome: PublishOutcome, time: Instant): Promise<void> {
  return saveOutcome(tx, { subject: articleSubject(id), outcome: 'scheduled' }, outcome, time);
}
