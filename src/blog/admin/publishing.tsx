import { Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import { requireArticle, requireRevision } from '../core/articles.ts';
import { CONTENT_FIELDS, EMPTY_CONTENT } from '../core/content.ts';
import { updateArticle } from '../core/drafts.ts';
import { createPreviewLink, listPreviewLinks, revokePreviewLink } from '../core/people-only/preview-links.ts';
import { cancelSchedule, publish, unpublish } from '../core/people-only/publishing.ts';
import { type Review, reviewRevision } from '../core/people-only/review.ts';
import { cleanTimeZone } from '../core/people-only/settings.ts';
import { instantIn } from '../core/time.ts';
import type { Html } from '../views/document.tsx';
import { t, tx } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { Changes } from './changes.tsx';
import { page } from './layout.tsx';
import { Action, Badge, Copyable, Heading, Row, Rows, Submit, Time, Untrusted, Who } from './parts.tsx';
import { type AdminContext, idParam, readForm, type SignedIn, seeOther, toId } from './request.ts';
import { Rejections } from './request-parts.tsx';
import { Preview, ReviewView } from './review.tsx';

function PublishBar({ review: { article, revision, site } }: { review: Review }): Html {
  const here = paths.revision(article.id, revision.number);
  const live = article.live_revision ?? '';
  return (
    <div class="decision">
      <form method="post" action={`${here}/schedule`} class="actions">
        <input type="hidden" name="live_revision" value={live} />
        <input type="hidden" name="zone" value={site.timeZone} data-zone />
        {/* Without a maximum, browsers let the year run on to six digits. */}
        <input type="datetime-local" name="time" max="9999-01-01T00:00" aria-label={t('Time to publish')} required />
        <small data-zone>{site.timeZone}</small>
        <Submit label="Schedule" isPlain />
      </form>
      <Action to={`${here}/publish`} fields={[['live_revision', live]]} look="primary">
        {t('Publish revision {number}', { number: revision.number })}
      </Action>
    </div>
  );
}

async function showRevision(c: AdminContext, newLink?: string): Promise<Response> {
  const review = await reviewRevision(c.var.blog, idParam(c), idParam(c, 'number'));
  const { article, revision, obstacles } = review;
  const { number } = revision;
  const here = paths.revision(article.id, number);
  const isLive = article.live_revision === number;
  const isWritable = article.status !== 'trashed';
  const links = await listPreviewLinks(c.var.blog, article.id);
  const content = (
    <>
      <Heading end={<Badge state={isLive ? 'live' : 'private'} />}>
        {tx('Revision {number} of “{title}”', { number, title: <Untrusted text={revision.title} /> })}
      </Heading>
      <p class="facts">
        <span>
          {tx('Saved by {who}', { who: <Who admin={revision.admin_name} token={revision.token_name} /> })} ·{' '}
          <Time at={revision.created_at} />
        </span>
        <a href={paths.editor(article.id)}>{t('Open the article')}</a>
        <a href={`${here}/changes`}>{t('What this revision changed')}</a>
      </p>
      {!isLive && <Rejections rejections={review.rejections} />}
      {isWritable && (
        <div class="actions toolbar">
          <Action to={`${here}/links`}>{t('Create a preview link')}</Action>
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
      {isWritable && !isLive ? <ReviewView review={review} /> : <Preview review={review} />}
      {isWritable && !isLive && !obstacles.length && <PublishBar review={review} />}
    </>
  );
  return page(c, t('Revision {number}', { number }), content, { previews: review.shown.facts });
}

async function publishShown(c: AdminContext, isForLater: boolean): Promise<Response> {
  const field = await readForm(c);
  const time = isForLater ? instantIn(cleanTimeZone(field('zone')), field('time')) : undefined;
  if (isForLater && !time) throw new Refusal('There is no such time in that time zone.');
  const comparedWith = field('live_revision') ? toId(field('live_revision')) : null;
  await publish(c.var.blog, c.var.person, { id: idParam(c), revision: idParam(c, 'number'), comparedWith, time });
  return backToEditor(c);
}

function backToEditor(c: AdminContext): Response {
  return seeOther(c, paths.editor(idParam(c)));
}

export const publishingRoutes = new Hono<SignedIn>()
  .get('/:id/revisions/:number', (c) => showRevision(c))
  .get('/:id/revisions/:number/changes', async (c) => {
    const { blog } = c.var;
    const [article, number] = [await requireArticle(blog, idParam(c)), idParam(c, 'number')];
    const after = await requireRevision(blog, article, number);
    const title = t('What revision {number} changed', { number });
    return page(
      c,
      title,
      <>
        <Heading>{title}</Heading>
        <p class="facts">
          <span>{tx('Saved by {who}', { who: <Who admin={after.admin_name} token={after.token_name} /> })}</span>
          <a href={paths.revision(article.id, number)}>{t('Preview of revision {number}', { number })}</a>
          <a href={paths.editor(article.id)}>{t('Open the article')}</a>
        </p>
        <Changes before={number > 1 ? await requireRevision(blog, article, number - 1) : EMPTY_CONTENT} after={after} />
      </>,
    );
  })
  .post('/:id/revisions/:number/publish', (c) => publishShown(c, false))
  .post('/:id/revisions/:number/schedule', (c) => publishShown(c, true))
  .post('/:id/revisions/:number/restore', async (c) => {
    const { blog, person } = c.var;
    const old = await requireRevision(blog, await requireArticle(blog, idParam(c)), idParam(c, 'number'));
    const content = Object.fromEntries(CONTENT_FIELDS.map((field) => [field, old[field]]));
    await updateArticle(blog, person, {
      ...content,
      id: old.article_id,
      base_revision: toId((await readForm(c))('base_revision')),
    });
    return backToEditor(c);
  })
  .post('/:id/revisions/:number/links', async (c) => {
    const secret = await createPreviewLink(c.var.blog, c.var.person, idParam(c), idParam(c, 'number'));
    return showRevision(c, c.var.origin + paths.sharedPreview(secret));
  })
  .post('/:id/revisions/:number/links/:link/revoke', async (c) => {
    await revokePreviewLink(c.var.blog, c.var.person, idParam(c), idParam(c, 'link'));
    return seeOther(c, paths.revision(idParam(c), idParam(c, 'number')));
  })
  .post('/:id/unpublish', (c) => unpublish(c.var.blog, c.var.person, idParam(c)).then(() => backToEditor(c)))
  .post('/:id/unschedule', (c) => cancelSchedule(c.var.blog, c.var.person, idParam(c)).then(() => backToEditor(c)));
