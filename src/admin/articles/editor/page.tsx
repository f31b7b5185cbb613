import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { listAudit } from '../../../audit/log.ts';
import { may } from '../../../audit/permissions.ts';
import {
  getArticle,
  getRevision,
  listRevisions,
  lookUpArticle,
  type RevisionHeading,
} from '../../../blog/articles/articles.ts';
import { EMPTY_CONTENT } from '../../../blog/articles/content.ts';
import { listImages } from '../../../blog/images/library.ts';
import { getFetchOffer } from '../../../blog/links/offer.ts';
import { getPendingCorrection } from '../../../blog/publishing/corrections/corrections.ts';
import { getPublishingOptions } from '../../../blog/publishing/route.ts';
import { getFindings } from '../../../blog/style/findings.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { type AdminContext, idParam } from '../../layout/context.ts';
import { page } from '../../layout/page.tsx';
import { Badge, Heading, Untrusted, Who } from '../../layout/parts.tsx';
import { EditorFindings } from '../style/findings.tsx';
import { feedbackOn } from './feedback.tsx';
import { ArticleForm, type ArticleFormProps, storageKey } from './form.tsx';
import { History } from './history.tsx';
import { Toolbar } from './toolbar.tsx';

interface EditorPage {
  title: string;
  above: Child;
  form: ArticleFormProps;
  below?: Child;
  status?: ContentfulStatusCode;
}

export function asksForPage(c: AdminContext): boolean {
  return c.req.query('kind') === 'page';
}

function nameOfText(c: AdminContext, { isFix }: ArticleFormProps): Parameters<typeof storageKey>[1] {
  if (!c.req.param('id')) return asksForPage(c) ? 'new page' : 'new';
  return isFix ? `fix of ${idParam(c)}` : idParam(c);
}

/** A save in place swaps each `data-saved-part` for that of the page which answers it. */
export async function editorPage(
  c: AdminContext,
  { title, above, form, below, status }: EditorPage,
): Promise<Response> {
  const article = c.req.param('id') ? await lookUpArticle(c.var.blog, c.var.person, idParam(c)) : undefined;
  const key = storageKey(c.var.admin, nameOfText(c, form));
  const showsSavedText = form.base && c.req.method === 'GET';
  const findings = showsSavedText && (await getFindings(c.var.blog, c.var.person, undefined, form.content));
  const content = (
    <>
      <div data-saved-part="heading">
        {above}
        {findings && <EditorFindings findings={findings} />}
      </div>
      <ArticleForm
        {...form}
        storageKey={key}
        isPage={article ? article.kind === 'page' : asksForPage(c)}
        covers={(await listImages(c.var.blog, c.var.person)).items}
      />
      <div data-saved-part="history">{below}</div>
    </>
  );
  return page(c, title, content, { status, hasEditor: true });
}

export function showNewArticle(c: AdminContext): Promise<Response> {
  const title = t(asksForPage(c) ? 'New page' : 'New article');
  return editorPage(c, { title, above: <Heading>{title}</Heading>, form: { content: EMPTY_CONTENT } });
}

function MergedNotice({ revisions }: { revisions: RevisionHeading[] }): Html {
  return (
    <div class="notice done" role="status" data-merged>
      {t('Your text was merged with what others saved meanwhile:')}
      {revisions.toReversed().map(({ number, admin_name, admin_email, token_name }) => (
        <div>
          {t('Revision {number}', { number })} · <Who admin={admin_name} token={token_name} email={admin_email} />
        </div>
      ))}
    </div>
  );
}

/** Empty, and out of sight unless this browser has text for it. */
const ORPHAN_FORM: ArticleFormProps = { content: EMPTY_CONTENT, isOrphan: true };

function showErased(c: AdminContext): Promise<Response> {
  const title = t('Not found');
  const above = (
    <>
      <Heading>{title}</Heading>
      <Notice kind="problem">{t('There is no article {id}. It may have been erased.', { id: idParam(c) })}</Notice>
    </>
  );
  return editorPage(c, { title, above, form: ORPHAN_FORM, status: 404 });
}

export async function showEditor(c: AdminContext, id = idParam(c)): Promise<Response> {
  const { blog, person } = c.var;
  if (!(await lookUpArticle(blog, person, id))) return showErased(c);
  const article = await getArticle(blog, person, id);
  const newest = await getRevision(blog, person, article);
  const revisions = await listRevisions(blog, person, article, c.req.query('cursor'));
  const activity = await listAudit(blog, person, { article_id: article.id }, undefined, 15);
  const [first = 0, last = 0] = c.req.query('merged')?.split('-').map(Number) ?? [];
  const merged = revisions.items.filter(({ number }) => number >= first && number <= last);
  const above = (
    <>
      {merged.length > 0 && <MergedNotice revisions={merged} />}
      <Heading
        end={
          <span class="actions">
            {article.kind === 'page' && <Badge state="page" />}
            <Badge state={article.status} />
          </span>
        }
      >
        <Untrusted text={article.title} />
      </Heading>
      <Toolbar
        article={article}
        person={person}
        canPublish={(await getPublishingOptions(blog, person)).canPublish}
        correction={await getPendingCorrection(blog, person, article.id)}
      />
      {await feedbackOn(c, article)}
    </>
  );
  const form =
    article.status === 'trashed'
      ? ORPHAN_FORM
      : { content: newest, base: { id, revision: newest.number }, offer: await getFetchOffer(blog, person, newest) };
  const below = (
    <History
      article={article}
      revisions={revisions}
      activity={activity.items}
      kinds={blog.kinds}
      canReadAudit={may(person, 'audit.read')}
    />
  );
  return editorPage(c, { title: article.title, above, form, below });
}
