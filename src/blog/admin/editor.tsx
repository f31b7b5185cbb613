import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import { Refusal } from '../../base/refusal.ts';
import {
  type ArticleWithApproval,
  getArticle,
  listRevisions,
  requireArticle,
  requireRevision,
} from '../core/articles.ts';
import { type Content, EMPTY_CONTENT } from '../core/content.ts';
import { createArticle, updateArticle } from '../core/drafts.ts';
import { previewBody } from '../core/people-only/review.ts';
import { listAudit } from '../core/people-only/upkeep.ts';
import { type Html, Notice } from '../views/document.tsx';
import { statusOf } from '../views/failure.ts';
import { t, translated, tx } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { ArticleForm, readArticleForm, withLineEndingsOf } from './article-form.tsx';
import { History } from './article-history.tsx';
import { Changes } from './changes.tsx';
import { saveChosenImage } from './images.tsx';
import { page } from './layout.tsx';
import { Action, Badge, Heading, Notices, Time, Untrusted, Who } from './parts.tsx';
import { type AdminContext, idParam, readForm, type SignedIn, seeOther, toId } from './request.ts';

function Toolbar({ article }: { article: ArticleWithApproval }): Html {
  const { id, newest_revision, live_revision, live_slug, scheduled_revision, scheduled_at, approval } = article;
  const here = paths.editor(id);
  if (article.status === 'trashed') return <Action to={`/admin/trash/${id}/restore`}>{t('Restore as a draft')}</Action>;
  return (
    <>
      {approval?.state === 'pending' && (
        <Notice kind="caution">
          {t('An agent has a request about this article.')}{' '}
          <a href={paths.review(approval.id)}>{t('Review the request')}</a>
        </Notice>
      )}
      {scheduled_at && (
        <Notice kind="done">
          {tx('Revision {number} goes live on {time}.', {
            number: scheduled_revision,
            time: <Time at={scheduled_at} />,
          })}
        </Notice>
      )}
      <div class="actions toolbar">
        {live_revision !== newest_revision && (
          <a class="button primary" href={paths.revision(id, newest_revision)}>
            {t('Review and publish revision {number}', { number: newest_revision })}
          </a>
        )}
        {live_slug && (
          <a class="button" href={paths.article(live_slug)}>
            {t('See it live')}
          </a>
        )}
        {scheduled_at && <Action to={`${here}/unschedule`}>{t('Cancel the schedule')}</Action>}
        {live_slug && (
          <Action to={`${here}/unpublish`} confirm="Take this article away from readers?">
            {t('Unpublish')}
          </Action>
        )}
        <Action to={`/admin/trash/${id}`} look="danger" confirm="Move this article to the trash?">
          {t('Move to trash')}
        </Action>
      </div>
    </>
  );
}

/** Shows the form again with what was typed, so that a refusal loses nothing. */
function unsaved(
  c: AdminContext,
  error: unknown,
  typed: { content: Content; baseRevision?: number },
  explanation?: Child,
): Promise<Response> {
  if (!(error instanceof Refusal)) throw error;
  const content = (
    <>
      <Heading>{t('Not saved')}</Heading>
      {explanation ?? <Notices kind="problem" messages={[error.message]} />}
      <ArticleForm {...typed} storageKey={storageKey(c)} isUnsaved />
    </>
  );
  return page(c, t('Not saved'), content, { status: statusOf(error), hasEditor: true });
}

function storageKey(c: AdminContext): string {
  return `ringi ${c.var.admin.id} ${c.req.param('id') ?? 'new'}`;
}

/** The page that follows tells the browser that it may forget the text that it sent. */
function saved(c: AdminContext, id: number): Response {
  return seeOther(c, `${paths.editor(id)}?saved=1`);
}

async function withChosenImage(c: AdminContext, content: Content): Promise<Content> {
  const image = await saveChosenImage(c);
  return image ? { ...content, body: `${content.body}${content.body && '\n\n'}${image.markdown}\n` } : content;
}

export const editorRoutes = new Hono<SignedIn>()
  .post('/preview', async (c) => {
    const { html, facts } = await previewBody(c.var.blog, (await readForm(c))('body'));
    return c.json({ html, hasDiagram: facts.hasDiagram, warnings: facts.warnings.map(translated) });
  })
  .get('/new', (c) =>
    page(
      c,
      t('New article'),
      <>
        <Heading>{t('New article')}</Heading>
        <ArticleForm content={EMPTY_CONTENT} storageKey={storageKey(c)} />
      </>,
      { hasEditor: true },
    ),
  )
  .post('/new', async (c) => {
    let content = await readArticleForm(c);
    try {
      content = await withChosenImage(c, content);
      return saved(c, (await createArticle(c.var.blog, c.var.person, content)).article.id);
    } catch (error) {
      return unsaved(c, error, { content });
    }
  })
  .get('/:id', async (c) => {
    const { blog } = c.var;
    const article = await getArticle(blog, idParam(c));
    const newest = await requireRevision(blog, article);
    const revisions = await listRevisions(blog, article, c.req.query('cursor'));
    const activity = await listAudit(blog, { article_id: article.id }, undefined, 15);
    const hasEditor = article.status !== 'trashed';
    return page(
      c,
      article.title,
      <>
        <Heading end={<Badge state={article.status} />}>
          <Untrusted text={article.title} />
        </Heading>
        {c.req.query('saved') && <Notice kind="done">{t('Saved.')}</Notice>}
        <Toolbar article={article} />
        {hasEditor && <ArticleForm content={newest} baseRevision={newest.number} storageKey={storageKey(c)} />}
        <History article={article} revisions={revisions} activity={activity.items} />
      </>,
      { hasEditor },
    );
  })
  .post('/:id', async (c) => {
    const { blog, person } = c.var;
    const id = idParam(c);
    const base_revision = toId((await readForm(c))('base_revision'));
    const base = await requireRevision(blog, await requireArticle(blog, id), base_revision);
    let content = await readArticleForm(c);
    try {
      content = await withChosenImage(c, content);
      await updateArticle(blog, person, {
        ...content,
        body: withLineEndingsOf(base.body, content.body),
        id,
        base_revision,
      });
      return saved(c, id);
    } catch (error) {
      const article = await requireArticle(blog, id);
      const isOvertaken = error instanceof Refusal && error.kind === 'conflict' && article.status !== 'trashed';
      if (!isOvertaken) return unsaved(c, error, { content, baseRevision: base_revision });
      const theirs = await requireRevision(blog, article);
      const who = <Who admin={theirs.admin_name} token={theirs.token_name} />;
      const conflict = (
        <>
          <Notice kind="problem">
            {tx(
              '{who} saved revision {number} while you were editing. Your text is below. Bring in what you want of their changes and save again: theirs stays in the history.',
              { who, number: theirs.number },
            )}
          </Notice>
          <h2>{t('Their changes')}</h2>
          <Changes before={base} after={theirs} />
          <h2>{t('Your text')}</h2>
        </>
      );
      return unsaved(c, error, { content, baseRevision: theirs.number }, conflict);
    }
  });
