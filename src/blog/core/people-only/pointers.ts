// The only code that changes what readers see.
import { Refusal } from '../../../base/refusal.ts';
import { supersedePending } from '../../store/approvals.ts';
import { updateArticleRow } from '../../store/articles.ts';
import { deletePreviewLinks } from '../../store/preview-links.ts';
import { claimSlug } from '../../store/slugs.ts';
import type { Instant } from '../../store/tables.ts';
import { type Article, requireRevision } from '../articles.ts';
import type { Change } from '../change.ts';
import { requireReady } from '../readiness.ts';

export const NO_SCHEDULE = { scheduled_revision: null, scheduled_at: null };

/** A schedule for this revision or an older one would later undo it, so publishing ends such a schedule. */
export function endsSchedule({ scheduled_revision }: Article, revision: number): boolean {
  return scheduled_revision !== null && scheduled_revision <= revision;
}

export async function goLive(current: Change, article: Article, number: number, since = current.at): Promise<void> {
  const { tx, at, record } = current;
  const revision = await requireRevision(tx, article, number);
  await requireReady(tx, revision);
  await claimSlug(tx, revision.slug, article.id);
  await updateArticleRow(tx, article.id, {
    live_revision: number,
    live_at: since,
    published_at: article.published_at ?? since,
    ...(endsSchedule(article, number) && NO_SCHEDULE),
  });
  await supersedePending(tx, { article_id: article.id }, at);
  await record('article.publish', { article_id: article.id, revision: number });
}

/** A scheduled revision holds its slug from now on, so nothing can keep it from going live. */
export async function schedule({ tx, record }: Change, article: Article, number: number, time: Instant): Promise<void> {
  await requireReady(tx, await requireRevision(tx, article, number));
  await updateArticleRow(tx, article.id, { scheduled_revision: number, scheduled_at: time });
  await record('article.schedule', { article_id: article.id, revision: number, publish_at: time });
}

export async function takeDown(current: Change, article: Article): Promise<void> {
  if (article.status === 'draft') throw new Refusal('This article is already a draft.', 'conflict');
  await withdraw(current, article, null);
  await current.record('article.unpublish', { article_id: article.id });
}

export async function moveToTrash(current: Change, article: Article): Promise<void> {
  await withdraw(current, article, current.at);
  await deletePreviewLinks(current.tx, { article_id: article.id });
  await current.record('article.trash', { article_id: article.id });
}

async function withdraw({ tx, at }: Change, { id }: Article, trashed_at: Instant | null): Promise<void> {
  await updateArticleRow(tx, id, { live_revision: null, live_at: null, ...NO_SCHEDULE, trashed_at });
  await supersedePending(tx, { article_id: id }, at);
}
