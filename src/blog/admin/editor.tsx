import { parse } from 'node:path';
import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import { Refusal } from '../../base/refusal.ts';
import {
  type ArticleWithApproval,
  getArticle,
  listRevisions,
  recentActivity,
  requireArticle,
  requireRevision,
} from '../core/articles.ts';
import { type Content, EMPTY_CONTENT } from '../core/content.ts';
import { createArticle, updateArticle } from '../core/drafts.ts';
import { addImage } from '../core/images.ts';
import { type Html, Notice } from '../views/document.tsx';
import { statusOf } from '../views/failure.ts';
import { readFormData } from '../views/form-body.ts';
import { paths } from '../views/paths.ts';
import { ArticleForm, readArticleForm, withLineEndingsOf } from './article-form.tsx';
import { History } from './article-history.tsx';
import { Changes } from './changes.tsx';
import { page } from './layout.tsx';
import { Action, Badge, Time, Untrusted, Who } from './parts.tsx';
import { type AdminContext, idParam, readForm, type SignedIn, seeOther, toId } from './request.ts';

function Toolbar({ article }: { article: ArticleWithApproval }): Html {
  const { id, newest_revision, live_revision, live_slug, scheduled_revision, scheduled_at, approval } = article;
  const here = paths.editor(id);
  if (article.status === 'trashed') return <Action to={`/admin/trash/${id}/restore`}>Restore as a draft</Action>;
  return (
    <>
      {approval?.state === 'pending' && (
        <Notice kind="caution">
          An agent asks to {approval.action} this article. <a href={paths.review(approval.id)}>Review the request</a>
        </Notice>
      )}
      {scheduled_at && (
        <Notice kind="done">
          Revision {scheduled_revision} goes live on <Time at={scheduled_at} />.
        </Notice>
      )}
      <div class="actions toolbar">
        {live_revision !== newest_revision && (
          <a class="button primary" href={paths.revision(id, newest_revision)}>
            Preview and publish revision {newest_revision}
          </a>
        )}
        {live_slug && (
          <a class="button" href={paths.article(live_slug)}>
            See it live
          </a>
        )}
        {scheduled_at && <Action to={`${here}/unschedule`}>Cancel the schedule</Action>}
        {live_slug && (
          <Action to={`${here}/unpublish`} confirm="Take this article away from readers?">
            Unpublish
          </Action>
        )}
        <Action to={`/admin/trash/${id}`} look="danger" confirm="Move this article to the trash?">
          Move to trash
        </Action>
      </div>
    </>
  );
}

/** Shows the form again with what was typed, so that a refusal loses nothing. */
function unsaved(c: AdminContext, error: unknown, form: Child, explanation?: Child): Promise<Response> {
  if (!(error instanceof Refusal)) throw error;
  const content = (
    <>
      <h1>Not saved</h1>
      {explanation ?? <Notice kind="problem">{error.message}</Notice>}
      {form}
    </>
  );
  return page(c, 'Not saved', content, { status: statusOf(error) });
}

async function withChosenImage(c: AdminContext, content: Content): Promise<Content> {
  const file = (await readFormData(c)).get('image');
  if (!(file instanceof File) || !file.name) return content;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { markdown } = await addImage(c.var.blog, c.var.person, parse(file.name).name, bytes);
  return { ...content, body: `${content.body}${content.body && '\n\n'}${markdown}\n` };
}

export const editorRoutes = new Hono<SignedIn>()
  .get('/new', (c) =>
    page(
      c,
      'New article',
      <>
        <h1>New article</h1>
        <ArticleForm content={EMPTY_CONTENT} />
      </>,
    ),
  )
  .post('/new', async (c) => {
    let content = await readArticleForm(c);
    try {
      content = await withChosenImage(c, content);
      const { article } = await createArticle(c.var.blog, c.var.person, content);
      return seeOther(c, paths.editor(article.id));
    } catch (error) {
      return unsaved(c, error, <ArticleForm content={content} />);
    }
  })
  .get('/:id', async (c) => {
    const { blog } = c.var;
    const article = await getArticle(blog, idParam(c));
    const newest = await requireRevision(blog, article);
    const revisions = await listRevisions(blog, article, c.req.query('cursor'));
    return page(
      c,
      article.title,
      <>
        <div class="heading">
          <h1>
            <Untrusted text={article.title} />
          </h1>
          <Badge state={article.status} />
        </div>
        <Toolbar article={article} />
        <div class="with-aside">
          {article.status !== 'trashed' && <ArticleForm content={newest} baseRevision={newest.number} />}
          <History article={article} revisions={revisions} activity={await recentActivity(blog, article)} />
        </div>
      </>,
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
      return seeOther(c, paths.editor(id));
    } catch (error) {
      const article = await requireArticle(blog, id);
      const isOvertaken = error instanceof Refusal && error.kind === 'conflict' && article.status !== 'trashed';
      if (!isOvertaken) return unsaved(c, error, <ArticleForm content={content} baseRevision={base_revision} />);
      const theirs = await requireRevision(blog, article);
      const conflict = (
        <>
          <Notice kind="problem">
            <Who admin={theirs.admin_name} token={theirs.token_name} /> saved revision {theirs.number} while you were
            editing. Your text is below. Bring in what you want of their changes and save again: theirs stays in the
            history.
          </Notice>
          <h2>Their changes</h2>
          <Changes before={base} after={theirs} />
          <h2>Your text</h2>
        </>
      );
      return unsaved(c, error, <ArticleForm content={content} baseRevision={theirs.number} />, conflict);
    }
  });
