import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { Approval } from '../../../approvals/requests.ts';
import { stepsLeft } from '../../../approvals/routes/progress.ts';
import { getRevision, lookUpArticle } from '../../../blog/articles/articles.ts';
import { EMPTY_CONTENT } from '../../../blog/articles/content.ts';
import { withLineEndingsOf } from '../../../blog/articles/text/line-endings.ts';
import type { Fix } from '../../../blog/links/typed-fix.ts';
import { paths } from '../../../blog/paths.ts';
import type { ArticleAction, ArticleRequest } from '../../../blog/publishing/requests/article-requests.ts';
import { asArticleRequest, asksForFix, publicStateOf } from '../../../blog/publishing/requests/article-requests.ts';
import { placeComments } from '../../../blog/review/comments/places.ts';
import { listRejections } from '../../../blog/review/rejections.ts';
import type { RequestReview, RevisionPreview } from '../../../blog/review/review.ts';
import { reviewRequest } from '../../../blog/review/review.ts';
import type { Html } from '../../../web/document.tsx';
import { Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { DecisionForm, UnsentText } from '../../approvals/decision-form.tsx';
import type { RequestPage, RequestView } from '../../approvals/request-view.ts';
import type { AdminContext } from '../../layout/context.ts';
import { readForm } from '../../layout/context.ts';
import { Field } from '../../layout/controls.tsx';
import { Notices } from '../../layout/parts.tsx';
import { control } from '../../layout/refused-form.tsx';
import { BodyField, UnsavedTextNotice } from '../editor/form.tsx';
import { moveFixToRequest } from '../links/on-request.tsx';
import { FixLink } from '../revision-facts.tsx';
import { Changes } from './changes.tsx';
import { amendArticleRequest, overtakenNotice } from './lineage.tsx';
import { ArticleOutcome, Consequence, Deadline, Rejections } from './request-parts.tsx';
import { Preview } from './review.tsx';
import { roundReview } from './round-difference.tsx';
import { readPointer, TextComments } from './text-comments.tsx';

const FIX_HINT = 'Your text is saved as a new revision. If you reject, it stays a draft for the asker.';

function previewIn(subject: RequestReview): RevisionPreview | undefined {
  if (subject.kind === 'review') return subject.review;
  return subject.kind === 'preview' ? subject.preview : undefined;
}

function FixFields({ fix }: { fix: Fix }): Html {
  return (
    <>
      <Field label="Title" name="title">
        <input {...control('title')} value={fix.title} />
      </Field>
      <Field label="Summary" name="summary">
        <input {...control('summary')} value={fix.summary} />
      </Field>
      <BodyField body={fix.body} />
    </>
  );
}

/** Its fields are in no form, so nothing sends them. */
function OutdatedFix({ fix }: { fix: Fix }): Html {
  return (
    <section class="card stack" data-outdated-fix>
      <Notice kind="caution">
        {t(
          'Someone changed the same lines or field meanwhile, so your fix was not carried over. Copy what you still need.',
        )}
      </Notice>
      <FixFields fix={fix} />
    </section>
  );
}

function Links({ approval, article }: { approval: Approval; article: RevisionPreview['article'] | undefined }): Html {
  const latest = article?.approval;
  // A later round of the same review has its link on every request's page.
  const isAnother = latest?.state === 'pending' && latest.first_round !== approval.first_round;
  return (
    <>
      {article && <a href={paths.editor(article.id)}>{t('Open the article')}</a>}
      {article && <FixLink request={asArticleRequest(approval)} />}
      {article?.live_slug && (
        <a href={paths.live({ kind: article.kind, slug: article.live_slug })}>{t('See it live')}</a>
      )}
      {isAnother && <a href={adminPaths.review(latest.id)}>{t('Another request about this article')}</a>}
    </>
  );
}

function Subject({ subject }: { subject: Exclude<RequestReview, { kind: 'review' }> }): Html {
  if (subject.kind === 'erased') return <p class="empty">{t('The article has been erased.')}</p>;
  if (subject.kind === 'closed') return raw('');
  if (subject.kind === 'unreadable') return <Notices kind="problem" messages={[subject.problem]} />;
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

async function subjectWithComments(page: RequestPage, subject: RequestReview): Promise<Child> {
  const { c, approval, threads } = page;
  const { kind, article_id: id } = asArticleRequest(approval);
  const number = kind === 'publish' ? previewIn(subject)?.revision.number : undefined;
  const places = await placeComments(c.var.blog, c.var.person, threads, { id, number });
  const shared = { page, places, revision: number };
  if (subject.kind !== 'review') {
    const comments = (
      <TextComments {...shared} threads={threads} hint="To comment on some words, select them in the preview." />
    );
    // What came back is read for its comments.
    return approval.state === 'pending'
      ? [<Subject subject={subject} />, comments]
      : [comments, <Subject subject={subject} />];
  }
  const { view, elsewhere } = await roundReview(page, subject.review, places);
  return [
    await overtakenNotice(page, subject.review),
    view,
    <TextComments
      {...shared}
      threads={elsewhere}
      hint="To comment on a line, press its number in the difference, or select some words in the preview."
    />,
  ];
}

/** The form's fix, unless it is the text that was asked for. */
async function readFix(c: AdminContext, approval: Approval): Promise<Fix | undefined> {
  const { blog, person } = c.var;
  const { article_id, revision } = asArticleRequest(approval);
  const field = await readForm(c);
  const fix = { title: field('title'), summary: field('summary'), body: field('body') };
  if (revision === null || (!fix.title && !fix.body)) return undefined;
  const article = await lookUpArticle(blog, person, article_id);
  if (!article) return fix;
  const base = await getRevision(blog, person, article, revision);
  fix.body = withLineEndingsOf(base.body, fix.body);
  return fix.title === base.title && fix.summary === base.summary && fix.body === base.body ? undefined : fix;
}

function Pending(props: {
  page: RequestPage<Fix>;
  subject: RequestReview;
  rejections: ArticleRequest[];
  deadline: Child;
  children: Child;
}): Html {
  const { page, subject, rejections, deadline, children } = props;
  const { c, typed } = page;
  const request = asArticleRequest(page.approval);
  const review = subject.kind === 'review' ? subject.review : undefined;
  const preview = previewIn(subject);
  const isNewest = review?.revision.number === review?.article.newest_revision;
  const isOutdatedFix = asksForFix(request) && !!review?.revision.fix_of && !review.fixedText;
  const canBeFixed = (isNewest && !isOutdatedFix) || !!review?.fixedText;
  const fix = typed?.fix ?? (canBeFixed ? review?.revision : undefined);
  return (
    <>
      {typed?.outdatedFix && <OutdatedFix fix={typed.outdatedFix} />}
      <Rejections rejections={rejections} kinds={c.var.approvals.kinds} />
      {preview && (
        <p class="consequence">
          <Consequence
            approval={request}
            needsMoreStamps={stepsLeft(page.progress).length > 1}
            url={c.var.origin + paths.live({ kind: preview.article.kind, slug: preview.revision.slug })}
          />
        </p>
      )}
      {review ? <UnsavedTextNotice admin={c.var.admin} id={request.article_id} isFix={!!review.fixedText} /> : deadline}
      <DecisionForm
        page={page}
        fix={fix && { fields: <FixFields fix={fix} />, hint: FIX_HINT }}
        seen={review && publicStateOf(review.article)}
        isReady={request.kind !== 'publish' || (review?.obstacles.length === 0 && !isOutdatedFix)}
      >
        {children}
      </DecisionForm>
    </>
  );
}

function Ended({ page, deadline, children }: { page: RequestPage<Fix>; deadline: Child; children: Child }): Html {
  const { approval, typed } = page;
  return (
    <>
      <ArticleOutcome approval={asArticleRequest(approval)} />
      {approval.state === 'rejected' && deadline}
      <UnsentText page={page} fixFields={<FixFields fix={typed?.fix ?? EMPTY_CONTENT} />} />
      {children}
    </>
  );
}

const VIEW: RequestView<Fix> = {
  readFix,
  readPointer,
  amend: amendArticleRequest,
  moveFix: moveFixToRequest,
  async show(page) {
    const { blog, person } = page.c.var;
    const request = asArticleRequest(page.approval);
    const subject = await reviewRequest(blog, person, request);
    const preview = previewIn(subject);
    const { scheduled_revision = null, scheduled_at } = (await lookUpArticle(blog, person, request.article_id)) ?? {};
    const deadline = scheduled_at && <Deadline number={scheduled_revision} at={scheduled_at} />;
    const content = await subjectWithComments(page, subject);
    return {
      seen: subject.kind === 'review' ? publicStateOf(subject.review.article) : undefined,
      links: <Links approval={request} article={subject.kind === 'closed' ? subject.article : preview?.article} />,
      previews: preview?.rendering.facts,
      body:
        request.state === 'pending' ? (
          <Pending
            page={page}
            subject={subject}
            deadline={deadline}
            rejections={
              subject.kind === 'review' ? subject.review.rejections : await listRejections(blog, person, request)
            }
          >
            {content}
          </Pending>
        ) : (
          <Ended page={page} deadline={deadline}>
            {content}
          </Ended>
        ),
    };
  },
};

export const ARTICLE_REQUEST_VIEWS: Record<ArticleAction, RequestView> = {
  publish: VIEW,
  unpublish: VIEW,
  delete: VIEW,
};
