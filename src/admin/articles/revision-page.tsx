import { Hono } from 'hono';
import { checkField, Refusal } from '../../base/refusal.ts';
import { instantIn } from '../../base/time.ts';
import { type Article, getArticle, getRevision } from '../../blog/articles/articles.ts';
import { EMPTY_CONTENT } from '../../blog/articles/content.ts';
import { restoreRevision } from '../../blog/articles/editing.ts';
import { paths } from '../../blog/paths.ts';
import { cancelSchedule, publish, unpublish } from '../../blog/publishing/publish.ts';
import { createPreviewLink, listPreviewLinks, revokePreviewLink } from '../../blog/review/preview-links.ts';
import { type Review, reviewRevision } from '../../blog/review/review.ts';
import { cleanTimeZone } from '../../blog/settings/site.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { type AdminContext, idParam, readForm, type SignedIn, toId } from '../layout/context.ts';
import { Action, Submit } from '../layout/controls.tsx';
import { readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FieldProblem, FORM, formOn, keptInput, typedValue } from '../layout/refused-form.tsx';
import { redirectWithNotice, type Success } from '../layout/success-notice.tsx';
import { UnsavedTextNotice } from './editor/form.tsx';
import { showEditor } from './editor/page.tsx';
import { Changes } from './review/changes.tsx';
import { Rejections } from './review/request-parts.tsx';
import { Preview, ReviewView } from './review/review.tsx';
import { SavedBy } from './revision-facts.tsx';

function PublishBar({ review: { article, revision, site } }: { review: Review }): Html {
  const here = paths.revision(article.id, revision.number);
  const live = article.live_revision ?? '';
  const zone = typedValue('zone') ?? site.timeZone;
  return (
    <div class="decision">
      <form method="post" action={`${here}/schedule`} class="actions">
        <input type="hidden" name="live_revision" value={live} />
        <input type="hidden" name="zone" value={zone} data-zone />
        {/* Without a maximum, browsers let the year run on to six digits. */}
        <input
          type="datetime-local"
          {...keptInput('time')}
          max="9999-01-01T00:00"
          aria-label={t('Time to publish')}
          required
        />
        <small data-zone>{zone}</small>
        <Submit label="Schedule" isPlain />
        <FieldProblem name="time" />
      </form>
      <Action to={`${here}/publish`} fields={[['live_revision', live]]} look="primary">
        {t('Publish revision {number}', { number: revision.number })}
      </Action>
    </div>
  );
}

async function showRevision(c: AdminContext, newLink?: string): Promise<Response> {
  const review = await reviewRevision(c.var.blog, c.var.person, idParam(c), idParam(c, 'number'));
  const { article, revision, obstacles } = review;
  const { number } = revision;
  const here = paths.revision(article.id, number);
  const isLive = article.live_revision === number;
  const isWritable = article.status !== 'trashed';
  const links = await listPreviewLinks(c.var.blog, c.var.person, article.id);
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
      {!isLive && <Rejections rejections={review.rejections} kinds={c.var.blog.kinds} />}
      {isWritable && !isLive && <UnsavedTextNotice admin={c.var.admin} id={article.id} />}
      {isWritable && (
        <div class="actions toolbar">
          <Action to={`${here}/links`} hasKey>
            {t('Create a preview link')}
          </Action>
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
  return page(c, t('Revision {number}', { number }), content, { previews: review.rendering.facts });
}

async function showChanges(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const [article, number] = [await getArticle(blog, person, idParam(c)), idParam(c, 'number')];
  const after = await getRevision(blog, person, article, number);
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
        <a href={paths.revision(article.id, number)}>{t('Preview of revision {number}', { number })}</a>
        <a href={paths.editor(article.id)}>{t('Open the article')}</a>
      </p>
      <Changes
        before={number > 1 ? await getRevision(blog, person, article, number - 1) : EMPTY_CONTENT}
        after={after}
      />
    </>,
  );
}

function backToEditor(c: AdminContext, done: Success): Response {
  return redirectWithNotice(c, paths.editor(idParam(c)), done);
}

/** The second half of a double click is refused for what the first has just done, which is no failure. */
async function ignoreRepeat(
  c: AdminContext,
  action: Promise<void>,
  isDone: (article: Article) => boolean,
): Promise<void> {
  try {
    await action;
  } catch (error) {
    const isConflict = error instanceof Refusal && error.kind === 'conflict';
    if (!isConflict || !isDone(await getArticle(c.var.blog, c.var.person, idParam(c)))) throw error;
  }
}

async function publishShown(c: AdminContext, time?: string): Promise<void> {
  const live = (await readForm(c))('live_revision');
  const comparedWith = live ? toId(live) : null;
  await publish(c.var.blog, c.var.person, { id: idParam(c), revision: idParam(c, 'number'), comparedWith, time });
}

async function publishNow(c: AdminContext): Promise<Response> {
  await ignoreRepeat(c, publishShown(c), ({ live_revision }) => live_revision === idParam(c, 'number'));
  return backToEditor(c, 'published');
}

async function publishLater(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  const time = instantIn(cleanTimeZone(field('zone')), field('time'));
  if (!time) throw new Refusal('schedule.no_such_time', {}, 'invalid', 'time');
  await checkField('time', () => publishShown(c, time));
  return backToEditor(c, 'scheduled');
}

async function restore(c: AdminContext): Promise<Response> {
  const base_revision = toId((await readForm(c))('base_revision'));
  await restoreRevision(c.var.blog, c.var.person, { id: idParam(c), number: idParam(c, 'number'), base_revision });
  return backToEditor(c, 'reverted');
}

async function createLink(c: AdminContext): Promise<Response> {
  const { blog, person, origin } = c.var;
  const secret = await createPreviewLink(blog, person, idParam(c), idParam(c, 'number'), await readFormKey(c));
  return showRevision(c, origin + paths.sharedPreview(secret));
}

async function revokeLink(c: AdminContext): Promise<Response> {
  await revokePreviewLink(c.var.blog, c.var.person, idParam(c), idParam(c, 'link'));
  return redirectWithNotice(c, paths.revision(idParam(c), idParam(c, 'number')), 'revoked');
}

async function takeDown(c: AdminContext): Promise<Response> {
  await ignoreRepeat(c, unpublish(c.var.blog, c.var.person, idParam(c)), ({ status }) => status === 'draft');
  return backToEditor(c, 'unpublished');
}

async function unschedule(c: AdminContext): Promise<Response> {
  await cancelSchedule(c.var.blog, c.var.person, idParam(c));
  return backToEditor(c, 'unscheduled');
}

export const revisionRoutes = new Hono<SignedIn>()
  .get('/:id/revisions/:number', (c) => showRevision(c))
  .get('/:id/revisions/:number/changes', showChanges)
  .on(FORM, '/:id/revisions/:number/publish', formOn(showRevision, publishNow))
  .on(FORM, '/:id/revisions/:number/schedule', formOn(showRevision, publishLater))
  .on(FORM, '/:id/revisions/:number/restore', formOn(showRevision, restore))
  .on(FORM, '/:id/revisions/:number/links', formOn(showRevision, createLink))
  .on(FORM, '/:id/revisions/:number/links/:link/revoke', formOn(showRevision, revokeLink))
  .on(FORM, '/:id/unpublish', formOn(showEditor, takeDown))
  .on(FORM, '/:id/unschedule', formOn(showEditor, unschedule));
