// The only code that changes which revision of an article is live, or is scheduled to be.

import type { Publisher } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Article, Revision } from '../articles/articles.ts';
import { findFixedText, type PublicText } from '../articles/fixes/queries.ts';
import { updateArticleRow } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import { claimSlug, findSlugs } from '../articles/queries/slugs.ts';
import { haveSamePublicText, storeRendering } from '../rendering/renderings.ts';
import { deletePreviewLinks } from '../review/preview-link-queries.ts';
import { requireReady } from './readiness.ts';
import {
  clearStampsToPublish,
  concludeReviewsUpTo,
  reportSchedule,
  supersedeCorrections,
  supersedeForPublishing,
  supersedeRequests,
} from './requests/request-queries.ts';

const NO_SCHEDULE = { scheduled_revision: null, scheduled_at: null };

/** Checks the actor although its type rules out a token, since a cast would get past the type. */
async function updatePublicState(
  { actor, tx }: Change<Publisher>,
  { id }: Article,
  state: Parameters<typeof updateArticleRow>[2],
): Promise<void> {
  authorize(actor, 'articles.publish');
  await updateArticleRow(tx, id, state);
}

/** A schedule for this text or an older one would later undo it, so publishing ends such a schedule. A fix is as old as its text. */
export async function endsSchedule(
  store: Store,
  article: Article,
  revision: Revision,
  fixedText: PublicText | undefined,
): Promise<boolean> {
  if (article.scheduled_revision === null) return false;
  if (article.scheduled_revision === revision.number) return true;
  if (fixedText === 'live') return false;
  const scheduled = await requireRevision(store, article, article.scheduled_revision);
  return (scheduled.fix_of ?? scheduled.number) <= (revision.fix_of ?? revision.number);
}

/** The date that a person gave an article before it was ever live. Its first publication is no update since then. */
async function backdateOf(tx: Store, { id, date_corrected, published_at }: Article): Promise<Instant | null> {
  return date_corrected && !(await findSlugs(tx, id)).length ? published_at : null;
}

/** The time of the last update, if readers should not be told of another: a new slug, topic, cover or private comment is none. */
async function unchangedSince(
  { actor, tx }: Change<Publisher>,
  article: Article,
  next: Revision,
): Promise<Instant | null> {
  // The operator is importing, and brings the old site's own dates.
  if (article.live_revision === null || actor.kind === 'operator') return null;
  const live = await requireRevision(tx, article, article.live_revision);
  if (live.title !== next.title || live.summary !== next.summary) return null;
  return live.body === next.body || (await haveSamePublicText(tx, live, next)) ? article.live_at : null;
}

export async function goLive(
  current: Change<Publisher>,
  article: Article,
  number: number,
  { since = current.at, isOneOfMany = false } = {},
): Promise<void> {
  const { actor, tx, at, record } = current;
  const article_id = article.id;
  const revision = await requireRevision(tx, article, number);
  await requireReady(tx, revision);
  await storeRendering(tx, revision);
  const backdate = await backdateOf(tx, article);
  const fixedText = await findFixedText(tx, article, revision);
  const isScheduleEnded = await endsSchedule(tx, article, revision, fixedText);
  await claimSlug(tx, revision.slug, article_id);
  await updatePublicState(current, article, {
    live_revision: number,
    live_at: backdate ?? (await unchangedSince(current, article, revision)) ?? since,
    published_at: article.published_at ?? since,
    ...(isScheduleEnded && NO_SCHEDULE),
  });
  if (article.scheduled_revision === number) await reportSchedule(current, article, 'published', since);
  else if (isScheduleEnded) await reportSchedule(current, article, 'replaced', at);
  // A timer, a fix and a batch decide nothing about the article's other requests, such as one to unpublish it.
  const decidesAll = actor.kind !== 'schedule' && fixedText !== 'live' && !isOneOfMany;
  await supersedeForPublishing(current, article, revision, decidesAll);
  await concludeReviewsUpTo(current, revision);
  await record('article.publish', { article_id, revision: number });
  await clearStampsToPublish(current, article_id);
}

/** A scheduled revision holds its slug from now on, so nothing can keep it from going live. */
export async function schedule(
  current: Change<Publisher>,
  article: Article,
  number: number,
  time: Instant,
): Promise<void> {
  const { tx, at, record } = current;
  if (article.scheduled_revision === number && article.scheduled_at === time) return;
  const revision = await requireRevision(tx, article, number);
  await requireReady(tx, revision);
  await storeRendering(tx, revision);
  await updatePublicState(current, article, { scheduled_revision: number, scheduled_at: time });
  const isSameText =
    article.scheduled_revision === number || (await findFixedText(tx, article, revision)) === 'scheduled';
  if (isSameText) await reportSchedule(current, article, 'scheduled', time);
  else await reportSchedule(current, article, 'replaced', at);
  await concludeReviewsUpTo(current, revision);
  await record('article.schedule', { article_id: article.id, revision: number, publish_at: time });
  await clearStampsToPublish(current, article.id);
}

export async function unschedule(current: Change<Publisher>, article: Article): Promise<void> {
  const { at, record } = current;
  const { id: article_id, scheduled_revision, live_revision } = article;
  if (scheduled_revision === null) throw new Refusal('schedule.none', {}, 'conflict');
  await updatePublicState(current, article, NO_SCHEDULE);
  await reportSchedule(current, article, 'cancelled', at);
  // It is a draft now, so a request to make it one could never be approved.
  if (live_revision === null) await supersedeRequests(current, article_id, 'unpublished', 'unpublish');
  await record('article.unschedule', { article_id, revision: scheduled_revision });
  await clearStampsToPublish(current, article_id);
}

export async function takeDown(current: Change<Publisher>, article: Article): Promise<void> {
  if (article.status === 'draft') throw new Refusal('unpublish.already_draft', {}, 'conflict');
  await withdraw(current, article, null);
  await current.record('article.unpublish', { article_id: article.id });
}

export async function moveToTrash(current: Change<Publisher>, article: Article): Promise<void> {
  await withdraw(current, article, current.at);
  await supersedeCorrections(current, article.id, 'trashed');
  await deletePreviewLinks(current.tx, { article_id: article.id });
  await current.record('article.trash', { article_id: article.id });
}

async function withdraw(current: Change<Publisher>, article: Article, trashed_at: Instant | null): Promise<void> {
  await updatePublicState(current, article, { live_revision: null, live_at: null, ...NO_SCHEDULE, trashed_at });
  await reportSchedule(current, article, 'cancelled', current.at);
  await supersedeRequests(current, article.id, trashed_at ? 'trashed' : 'unpublished');
  await clearStampsToPublish(current, article.id);
}
