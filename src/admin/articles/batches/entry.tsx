// What a reviewer has to read about one revision, apart from the groups.

import type { Child } from 'hono/jsx';
import { Refusal } from '../../../base/refusal.ts';
import { CONTENT_FIELDS, EMPTY_CONTENT, fieldText } from '../../../blog/articles/content.ts';
import { paths } from '../../../blog/paths.ts';
import { BATCH_ACTION } from '../../../blog/publishing/requests/article-requests.ts';
import type { ReviewedEntry } from '../../../blog/review/batches/review.ts';
import type { Rejection } from '../../../blog/review/rejections.ts';
import type { Review } from '../../../blog/review/review.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t, tx } from '../../../web/language.ts';
import type { AdminContext } from '../../layout/context.ts';
import { Notices } from '../../layout/parts.tsx';
import { AuthorName, CorrectedNotice } from '../corrections/parts.tsx';
import { ChangeList, compareContent } from '../review/changes.tsx';
import { ConcernsView, hasConcerns } from '../review/concerns.tsx';
import { hasLeftOut, Rejections } from '../review/request-parts.tsx';
import { Preview } from '../review/review.tsx';
import { GoesLive } from '../revision-facts.tsx';

export interface ShownEntry extends ReviewedEntry {
  /** Empty if the groups tell all. */
  details: Child[];
}

/** Whether it rejected a whole batch. That is shown once, and not beside each article. */
export function isAboutAll(rejection: Rejection): boolean {
  return rejection.kind === BATCH_ACTION && !hasLeftOut(rejection) && !rejection.isOfEarlierFix;
}

function FirstPublication({ review, origin }: { review: Review; origin: string }): Html {
  const { article, revision, site } = review;
  const values = {
    url: <code>{origin + paths.live({ kind: article.kind, slug: revision.slug })}</code>,
    author: <AuthorName name={article.author_name} />,
  };
  return (
    <>
      <Notice kind="caution">
        {tx('Readers do not have this article. All of it becomes public at {url}.', values)}{' '}
        {article.kind === 'article' && tx('Author: {author}', values)}
      </Notice>
      <CorrectedNotice article={article} timeZone={site.timeZone} />
    </>
  );
}

function lineageOf({ found, otherSchedule, comparison, whole }: ReviewedEntry): Child[] {
  if (!found || !(comparison || whole)) return [];
  const { newest_revision: newest, scheduled_revision, scheduled_at } = found.article;
  const isBehind = found.revision.fix_of === null && found.revision.number !== newest;
  return [
    isBehind && <Notice kind="caution">{t('This is not the newest revision, which is {newest}.', { newest })}</Notice>,
    otherSchedule && scheduled_at && (
      <Notice kind="caution">
        <GoesLive number={scheduled_revision} at={scheduled_at} />{' '}
        {t(
          otherSchedule === 'ends'
            ? 'Approving ends that schedule.'
            : 'It is not in this request, and will then replace this text.',
        )}
      </Notice>
    ),
  ];
}

async function otherChangesOf({ comparison, withGroups, whole, concerns }: ReviewedEntry): Promise<Child> {
  if (whole) {
    const after = { ...whole.revision, body: whole.rendering.markdown };
    return [<Preview review={whole} />, <ChangeList changed={await compareContent(EMPTY_CONTENT, after)} />];
  }
  if (!comparison || !withGroups) return undefined;
  const changed = await compareContent(withGroups, comparison.after, concerns?.surfacing);
  const grouped = CONTENT_FIELDS.filter(
    (field) => fieldText(comparison.before, field) !== fieldText(withGroups, field),
  );
  return changed.length > 0 && <ChangeList changed={changed} elsewhere={grouped} />;
}

export async function showEntry(c: AdminContext, entry: ReviewedEntry): Promise<ShownEntry> {
  let { unreadable } = entry;
  const changes = await otherChangesOf(entry).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    unreadable = error.reason;
  });
  const { whole, cautions, concerns } = entry;
  const problems = [...entry.obstacles, ...(unreadable ? [unreadable] : [])];
  const rejections = entry.rejections.filter((rejection) => !isAboutAll(rejection));
  const details: Child[] = [
    problems.length > 0 && <Notices kind="problem" messages={problems} />,
    rejections.length > 0 && <Rejections rejections={rejections} kinds={c.var.approvals.kinds} />,
    whole && <FirstPublication review={whole} origin={c.var.origin} />,
    cautions.length > 0 && <Notices kind="caution" messages={cautions} />,
    ...lineageOf(entry),
    concerns && hasConcerns(concerns) && <ConcernsView concerns={concerns} />,
    changes ?? undefined,
  ];
  return { ...entry, unreadable, details: details.filter(Boolean) };
}
