import { raw } from 'hono/html';
import { pendingQueue, publicStateOf } from '../../approvals/decisions.ts';
import { type Approval, getApproval, rejectionsOf } from '../../approvals/requests.ts';
import { paths } from '../../blog/paths.ts';
import { type Previewed, type RequestSubject, subjectOf } from '../../blog/review/review.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { UnsavedTextNotice } from '../articles/editor/form.tsx';
import { Changes } from '../articles/review/changes.tsx';
import { Preview, ReviewView } from '../articles/review/review.tsx';
import type { AdminContext } from '../layout/context.ts';
import { page } from '../layout/page.tsx';
import { Badge, Heading, Notices } from '../layout/parts.tsx';
import { DecisionForm, type Typed, UnsentText } from './decision-form.tsx';
import { Asker, Consequence, Deadline, Due, Outcome, Rejections, Request } from './request-parts.tsx';

function QueueBar({ queue, id }: { queue: string[]; id: string }): Html {
  const place = queue.indexOf(id);
  const [previous, next] = [queue[place - 1], queue[place + 1]];
  return (
    <nav class="queue" aria-label={t('Waiting requests')}>
      {place >= 0 && <span>{t('{place} of {count} waiting', { place: place + 1, count: queue.length })}</span>}
      {previous && (
        <a href={paths.review(previous)} data-key="k">
          {t('← Previous')}
        </a>
      )}
      {next && (
        <a href={paths.review(next)} data-key="j">
          {t('Next →')}
        </a>
      )}
      {place >= 0 && (
        <span class="keys">{t('Keys: j next · k previous · a, then Enter: approve · r note · e fix')}</span>
      )}
    </nav>
  );
}

function JustDecided({ approval }: { approval: Approval }): Html {
  return (
    <Notice kind="done">
      <span data-just-decided>
        <Badge state={approval.state} />{' '}
        <a href={paths.review(approval.id)}>
          <Request approval={approval} />
        </a>
      </span>
    </Notice>
  );
}

function Links({ approval, article }: { approval: Approval; article: Previewed['article'] | undefined }): Html {
  const latest = article?.approval;
  return (
    <>
      {article && <a href={paths.editor(article.id)}>{t('Open the article')}</a>}
      {article?.live_slug && <a href={paths.article(article.live_slug)}>{t('See it live')}</a>}
      {latest?.state === 'pending' && latest.id !== approval.id && (
        <a href={paths.review(latest.id)}>{t('Review the latest request')}</a>
      )}
    </>
  );
}

function Subject({ subject }: { subject: RequestSubject }): Html {
  if (subject.kind === 'erased') return <p class="empty">{t('The article has been erased.')}</p>;
  if (subject.kind === 'closed') return raw('');
  if (subject.kind === 'unreadable') return <Notices kind="problem" messages={[subject.problem]} />;
  if (subject.kind === 'review') return <ReviewView review={subject.review} />;
  const { preview, unpublished } = subject;
  return (
    <>
      {unpublished && (
        <section>
          <Notice kind="caution">
            {t('Newer work that is not published goes to the trash too, up to revision {number}.', {
              number: unpublished.number,
            })}
          </Notice>
          <Changes before={preview.revision} after={unpublished} />
        </section>
      )}
      <Preview review={preview} />
    </>
  );
}

export async function showRequest(c: AdminContext, id: string, typed?: Typed): Promise<Response> {
  const { blog, origin } = c.var;
  const approval = await getApproval(blog, id);
  const { action, scheduled_revision, scheduled_at } = approval;
  const subject = await subjectOf(blog, approval);
  const review = subject.kind === 'review' ? subject.review : undefined;
  const previewed = subject.kind === 'preview' ? subject.preview : review;
  const decided = await getApproval(blog, c.req.query('after') ?? '').catch(() => undefined);
  const storageKey = `ringi decision ${c.var.admin.id} ${id}`;
  const isPending = approval.state === 'pending';

  const pending = isPending && (
    <>
      <Rejections rejections={review?.rejections ?? (await rejectionsOf(blog, approval))} />
      {previewed && (
        <p class="consequence">
          <Consequence approval={approval} url={origin + paths.article(previewed.revision.slug)} />
        </p>
      )}
      {scheduled_at && !review && <Deadline number={scheduled_revision} at={scheduled_at} />}
      {review && <UnsavedTextNotice admin={c.var.admin} id={approval.article_id} />}
      <DecisionForm
        id={id}
        storageKey={storageKey}
        fixable={review?.revision.number === review?.article.newest_revision ? review?.revision : undefined}
        typed={typed}
        seen={review && publicStateOf(review.article)}
        canApprove={action !== 'publish' || review?.obstacles.length === 0}
      >
        <Subject subject={subject} />
      </DecisionForm>
    </>
  );
  const content = (
    <>
      {decided && decided.id !== id && <JustDecided approval={decided} />}
      <QueueBar queue={await pendingQueue(blog)} id={id} />
      <Heading end={<Badge state={approval.state} />}>
        <Request approval={approval} />
      </Heading>
      <p class="facts">
        <Asker approval={approval} />
        {isPending && <Due approval={approval} />}
        <Links approval={approval} article={subject.kind === 'closed' ? subject.article : previewed?.article} />
      </p>
      {pending || (
        <>
          <Outcome approval={approval} />
          {approval.state === 'rejected' && scheduled_at && <Deadline number={scheduled_revision} at={scheduled_at} />}
          <UnsentText storageKey={storageKey} typed={typed} />
          <Subject subject={subject} />
        </>
      )}
    </>
  );
  return page(c, approval.title, content, {
    previews: previewed?.shown.facts,
  });
}
