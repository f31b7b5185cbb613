import { Hono } from 'hono';
import { may } from '../../audit/permissions.ts';
import { getArticle, getRevision } from '../../blog/articles/articles.ts';
import { EMPTY_CONTENT } from '../../blog/articles/content.ts';
import { restoreRevision } from '../../blog/articles/editing.ts';
import { getFetchOffer } from '../../blog/links/offer.ts';
import { paths } from '../../blog/paths.ts';
import { getPublishingOptions } from '../../blog/publishing/route.ts';
import { createPreviewLink, listPreviewLinks, revokePreviewLink } from '../../blog/review/preview-links.ts';
import { reviewRevision } from '../../blog/review/review.ts';
import { t, tx } from '../../web/language.ts';
import { redirectWithForm } from '../approvals/form-redirect.ts';
import { type AdminContext, idParam, readForm, requires, type SignedIn, toId } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { UnsavedTextNotice } from './editor/form.tsx';
import { showEditor } from './editor/page.tsx';
import { fetchOnClick } from './links/fetch-click.ts';
import { FetchPanel } from './links/fetch-panel.tsx';
import { PreviewChanges } from './links/preview-changes.tsx';
import { askForReview, askToRemove, publishLater, publishNow, takeDown, unschedule } from './publishing/actions.ts';
import { PendingNotice, PUBLISH_FORM, PublishForms, type TypedForPublishing } from './publishing/forms.tsx';
import { Changes } from './review/changes.tsx';
import { Rejections } from './review/request-parts.tsx';
import { Preview, ReviewView } from './review/review.tsx';
import { MadeFrom, SavedBy } from './revision-facts.tsx';

interface Extras {
  newLink?: string;
  /** What was being typed before a fetch. */
  typed?: TypedForPublishing;
}

async function showRevision(c: AdminContext, { newLink, typed }: Extras = {}): Promise<Response> {
  const review = await reviewRevision(c.var.blog, c.var.person, idParam(c), idParam(c, 'number'));
  const { article, revision, obstacles } = review;
  const { number } = revision;
  const here = paths.revision(article.id, number);
  const isLive = article.live_revision === number;
  const isWritable = article.status !== 'trashed';
  const canShare = may(c.var.person, 'articles.share');
  const links = canShare ? await listPreviewLinks(c.var.blog, c.var.person, article.id) : [];
  const options = await getPublishingOptions(c.var.blog, c.var.person);
  const hasForms = isWritable && !isLive && !obstacles.length;
  const fetchPanel = isWritable && number === article.newest_revision && (
    <FetchPanel
      offer={await getFetchOffer(c.var.blog, c.var.person, revision)}
      form={hasForms ? PUBLISH_FORM : undefined}
      action={`${here}/fetch`}
    />
  );
  const content = (
    <>
      <Heading end={<Badge state={isLive ? 'live' : 'private'} />}>
        {tx('Revision {number} of “{title}”', { number, title: <Untrusted text={revision.title} /> })}
      </Heading>
      <p class="facts">
        <span>
          <SavedBy revision={revision} /> · <Time at={revision.created_at} />
        </span>
        <a href={paths.editor(article.id)}>{t('Open the article')}</a>
        <a href={`${here}/changes`}>{t('What this revision changed')}</a>
      </p>
      <PendingNotice approval={article.approval} />
      {!isLive && <Rejections rejections={review.rejections} kinds={c.var.blog.kinds} />}
      {isWritable && !isLive && <UnsavedTextNotice admin={c.var.admin} id={article.id} isFix={!!review.fixedText} />}
      {isWritable && (
        <div class="actions toolbar">
          {canShare && (
            <Action to={`${here}/links`} hasKey>
              {t('Create a preview link')}
            </Action>
          )}
          {number < article.newest_revision && (
            <Action to={`${here}/restore`} fields={[['base_revision', article.newest_revision]]}>
              {t('Restore as the newest revision')}
            </Action>
          )}
        </div>
      )}
      {newLink && (
        <Copyable
          label={t('Anyone with this link can read this revision for 30 days. It is shown only this once.')}
          text={newLink}
        />
      )}
      <Rows>
        {links.map((link) => (
          <Row
            end={
              <Action to={`${here}/links/${link.id}/revoke`} look="danger">
                {t('Revoke')}
              </Action>
            }
          >
            {tx('A preview link to revision {number} works until {time}.', {
              number: link.revision,
              time: <Time at={link.expires_at} />,
            })}
          </Row>
        ))}
      </Rows>
      {isWritable && !isLive ? (
        <ReviewView review={review} fetchPanel={fetchPanel} />
      ) : (
        [fetchPanel, <Preview review={review} />]
      )}
      {hasForms && <PublishForms review={review} typed={typed} {...options} />}
    </>
  );
  return page(c, t('Revision {number}', { number }), content, { previews: review.rendering.facts });
}

async function showChanges(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const [article, number] = [await getArticle(blog, person, idParam(c)), idParam(c, 'number')];
  const after = await getRevision(blog, person, article, number);
  const before = number > 1 ? await getRevision(blog, person, article, after.based_on ?? number - 1) : undefined;
  const title = t('What revision {number} changed', { number });
  return page(
    c,
    title,
    <>
      <Heading>{title}</Heading>
      <p class="facts">
        <span>
          <SavedBy revision={after} />
        </span>
        <MadeFrom revision={after} />
        <a href={paths.revision(article.id, number)}>{t('Preview of revision {number}', { number })}</a>
        <a href={paths.editor(article.id)}>{t('Open the article')}</a>
      </p>
      <Changes before={before ?? EMPTY_CONTENT} after={after} />
      <PreviewChanges before={before?.link_previews ?? []} after={after} />
    </>,
  );
}

async function restore(c: AdminContext): Promise<Response> {
  const base_revision = toId((await readForm(c))('base_revision'));
  await restoreRevision(c.var.blog, c.var.person, { id: idParam(c), number: idParam(c, 'number'), base_revision });
  return redirectWithNotice(c, paths.editor(idParam(c)), 'reverted');
}

async function readTyped(c: AdminContext): Promise<TypedForPublishing> {
  const field = await readForm(c);
  return { note: field('note'), publish_at: field('publish_at'), time: field('time') };
}

async function fetchLinks(c: AdminContext): Promise<Response> {
  const { newest, done } = await fetchOnClick(c, idParam(c), idParam(c, 'number'));
  const redirect = Object.values(await readTyped(c)).some(Boolean) ? redirectWithForm : redirectWithNotice;
  return redirect(c, paths.revision(idParam(c), newest), done);
}

async function createLink(c: AdminContext): Promise<Response> {
  const { blog, person, origin } = c.var;
  const secret = await createPreviewLink(blog, person, idParam(c), idParam(c, 'number'), await readFormKey(c));
  return showRevision(c, { newLink: origin + paths.sharedPreview(secret) });
}

async function revokeLink(c: AdminContext): Promise<Response> {
  await revokePreviewLink(c.var.blog, c.var.person, idParam(c), idParam(c, 'link'));
  return redirectWithNotice(c, paths.revision(idParam(c), idParam(c, 'number')), 'revoked');
}

export const revisionRoutes = new Hono<SignedIn>()
  .use('/:id/revisions/:number/links/*', requires('articles.share'))
  .get('/:id/revisions/:number', (c) => showRevision(c))
  .post('/:id/revisions/:number', async (c) => showRevision(c, { typed: await readTyped(c) }))
  .get('/:id/revisions/:number/changes', showChanges)
  .on(FORM, '/:id/revisions/:number/publish', formOn(showRevision, publishNow))
  .on(FORM, '/:id/revisions/:number/schedule', formOn(showRevision, publishLater))
  .on(FORM, '/:id/revisions/:number/ask', formOn(showRevision, askForReview))
  .on(FORM, '/:id/revisions/:number/restore', formOn(showRevision, restore))
  .on(FORM, '/:id/revisions/:number/fetch', formOn(showRevision, fetchLinks))
  .on(FORM, '/:id/revisions/:number/links', formOn(showRevision, createLink))
  .on(FORM, '/:id/revisions/:number/links/:link/revoke', formOn(showRevision, revokeLink))
  .on(FORM, '/:id/unpublish', requires('articles.take_down'), formOn(showEditor, takeDown))
  .on(FORM, '/:id/unschedule', requires('articles.take_down'), formOn(showEditor, unschedule))
  .on(FORM, '/:id/ask/:action{unpublish|delete}', formOn(showEditor, askToRemove));
