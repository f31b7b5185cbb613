// Requests about articles, as the blog reads and ends them.

import type { EndedAccess } from '../../accounts/accounts.ts';
import type { Asked } from '../../approvals/kinds.ts';
import type { Approval } from '../../approvals/queries.ts';
import { findLatestApprovals, findPending, noSuchApproval } from '../../approvals/queries.ts';
import { saveOutcome, supersedePending } from '../../approvals/write-queries.ts';
import type { Change } from '../../audit/change.ts';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Article } from '../articles/queries/articles.ts';

const ACTIONS = ['publish', 'unpublish', 'delete'] as const;
const SUBJECT_PREFIX = 'article:';

export type ArticleAction = (typeof ACTIONS)[number];

/** Why the blog superseded a request. */
export type ArticleReason = 'revised' | 'published' | 'unpublished' | 'trashed';

/** What became of an approved request to publish. Only `scheduled` still changes. */
export type PublishOutcome = 'scheduled' | 'published' | 'cancelled' | 'replaced';

export interface PublishInput {
  revision: number;
  publish_at: Instant | null;
}

export interface ArticleRequest extends Approval {
  kind: ArticleAction;
  reason: ArticleReason | EndedAccess['reason'] | null;
  outcome: PublishOutcome | null;
  article_id: number;
  /** These three are null unless it asks to publish. */
  revision: number | null;
  publish_at: Instant | null;
  fixed_revision: number | null;
}

export function articleSubject(articleId: number): string {
  return SUBJECT_PREFIX + articleId;
}

export function articleIdOf({ subject }: Asked): number {
  return Number(subject.slice(SUBJECT_PREFIX.length));
}

/** To the blog, a request of another feature's kind does not exist. */
export function asArticleRequest(approval: Approval): ArticleRequest {
  if (!ACTIONS.some((action) => action === approval.kind)) throw noSuchApproval(approval.id);
  const { revision = null, publish_at = null } = approval.input as Partial<PublishInput>;
  const fixed_revision = (approval.fixed_input as PublishInput | null)?.revision ?? null;
  return { ...approval, article_id: articleIdOf(approval), revision, publish_at, fixed_revision } as ArticleRequest;
}

/** A request to unpublish or delete names no revision. This is the one that readers would lose. */
export function revisionToRemove({ live_revision, scheduled_revision, newest_revision }: Article): number {
  return live_revision ?? scheduled_revision ?? newest_revision;
}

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

/** Publishing would leave the new text out, and deleting would take it along unseen. */
export async function supersedeForNewRevision(current: Change, articleId: number): Promise<void> {
  await supersedeRequests(current, articleId, 'revised', 'publish');
  await supersedeRequests(current, articleId, 'revised', 'delete');
}

export async function supersedeRequestsToPublish({ tx, at }: Change, articleId: number, number: number): Promise<void> {
  for (const approval of await findPending(tx, { kind: 'publish', subject: articleSubject(articleId) }, at)) {
    if (asArticleRequest(approval).revision === number)
      await supersedePending(tx, { id: approval.id }, 'published', at);
  }
}

/** Tells the request that made the article's schedule, if one did, what has become of it. */
export function reportSchedule({ tx }: Change, { id }: Article, outcome: PublishOutcome, time: Instant): Promise<void> {
  return saveOutcome(tx, { subject: articleSubject(id), outcome: 'scheduled' }, outcome, time);
}
