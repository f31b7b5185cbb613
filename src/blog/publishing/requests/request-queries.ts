// What a change to an article does to the requests about it.

import { concludeReview, findOpenRound } from '../../../approvals/rounds/queries.ts';
import { clearStampsOfSubject } from '../../../approvals/routes/clearing.ts';
import { expireOverdue, saveOutcome, supersedePending } from '../../../approvals/write-queries.ts';
import type { Change } from '../../../audit/change.ts';
import type { Instant } from '../../../base/time.ts';
import { includesRevision } from '../../articles/fixes/queries.ts';
import type { Article } from '../../articles/queries/articles.ts';
import type { Revision } from '../../articles/queries/revisions.ts';
import type { ArticleAction, ArticleReason, ArticleRequest, PublishOutcome } from './article-requests.ts';
import { asArticleRequest, BATCH_ACTION, correctionSubject, endsWithSave } from './article-requests.ts';
import { findAskedFix } from './fix-requests.ts';
import { findPendingAbout, findSingleSubjects } from './subject-queries.ts';

/** A request for many articles is never ended for one of them: its page has the reviewer leave that one out. */
async function supersedeWhere(
  { tx, at }: Change,
  articleId: number,
  reason: ArticleReason,
  isEnded: (request: ArticleRequest) => boolean | Promise<boolean>,
): Promise<void> {
  await expireOverdue(tx, at);
  for (const request of await findPendingAbout(tx, articleId)) {
    if (request.kind !== BATCH_ACTION && (await isEnded(request)))
      await supersedePending(tx, { id: request.id }, reason, at);
  }
}

/** Without an action, all that are pending about the article. */
export function supersedeRequests(
  current: Change,
  articleId: number,
  reason: ArticleReason,
  action?: ArticleAction,
): Promise<void> {
  return supersedeWhere(current, articleId, reason, ({ kind }) => !action || kind === action);
}

/**
 * A fix stays pending until a text that includes it goes live. Anything else ends if it asked for this very revision, if a
 * person has published later work, or if they have decided on the article as a whole.
 */
export function supersedeForPublishing(
  current: Change,
  article: Article,
  live: Revision,
  decidesAll: boolean,
): Promise<void> {
  return supersedeWhere(current, article.id, 'published', async (request) => {
    const fix = await findAskedFix(current.tx, article, request);
    if (fix) return includesRevision(current.tx, live, fix.number);
    const isForEarlierWork = live.fix_of === null && request.revision !== null && request.revision < live.number;
    return decidesAll || request.revision === live.number || (isForEarlierWork && current.actor.kind === 'person');
  });
}

export function supersedeCorrections({ tx, at }: Change, articleId: number, reason: ArticleReason): Promise<void> {
  return supersedePending(tx, { subject: correctionSubject(articleId) }, reason, at);
}

/** Publishing would leave the new text out, and deleting would take it along unseen. A fix is meant to leave it out. */
export function supersedeForNewRevision(current: Change, articleId: number): Promise<void> {
  return supersedeWhere(current, articleId, 'revised', endsWithSave);
}

/** A person may publish what was under review, or something newer, without approving its request. */
export async function concludeReviewsUpTo({ tx, at }: Change, published: Revision): Promise<void> {
  for (const subject of await findSingleSubjects(tx, published.article_id)) {
    const round = await findOpenRound(tx, { kind: 'publish', subject });
    if (!round || round.state === 'pending') continue;
    if (await includesRevision(tx, published, asArticleRequest(round).revision ?? 0))
      await concludeReview(tx, round, at);
  }
}

/** Those who stamped were shown the difference from what was live or scheduled then. */
export async function clearStampsToPublish(current: Change, articleId: number): Promise<void> {
  for (const { kind, subject, revision } of await findPendingAbout(current.tx, articleId))
    if (revision !== null) await clearStampsOfSubject(current, { kind, subject });
}

/** Tells the request that made the article's schedule, if one did, what has become of it. */
export async function reportSchedule(
  { tx }: Change,
  { id }: Article,
  outcome: PublishOutcome,
  time: Instant,
): Promise<void> {
  for (const subject of await findSingleSubjects(tx, id))
    await saveOutcome(tx, { subject, outcome: 'scheduled' }, outcome, time);
}
