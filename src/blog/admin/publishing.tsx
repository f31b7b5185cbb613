import { Hono } from 'hono';
import { cancelSchedule, publish, unpublish } from '../core/people-only/publishing.ts';
import { reviewRevision } from '../core/people-only/review.ts';
import { paths } from '../views/paths.ts';
import { page } from './layout.tsx';
import { Action, Badge, Time, Untrusted, Who } from './parts.tsx';
import { idParam, readForm, type SignedIn, seeOther, toId } from './request.ts';
import { Preview, ReviewView } from './review.tsx';

export const publishingRoutes = new Hono<SignedIn>()
  .get('/:id/revisions/:number', async (c) => {
    const review = await reviewRevision(c.var.blog, idParam(c), idParam(c, 'number'));
    const { article, revision, obstacles } = review;
    const isLive = article.live_revision === revision.number;
    const isPublishable = !isLive && article.status !== 'trashed';
    return page(
      c,
      `Revision ${revision.number}`,
      <>
        <div class="heading">
          <h1>
            Revision {revision.number} of “<Untrusted text={revision.title} />”
          </h1>
          <Badge state={isLive ? 'live' : 'private'} />
        </div>
        <p class="facts">
          <span>
            Saved by <Who admin={revision.admin_name} token={revision.token_name} /> · <Time at={revision.created_at} />
          </span>
          <a href={paths.editor(article.id)}>Open the article</a>
        </p>
        {isPublishable ? <ReviewView review={review} /> : <Preview review={review} />}
        {isPublishable && !obstacles.length && (
          <div class="decision">
            <span>
              Readers will find it at <code>{c.var.origin + paths.article(revision.slug)}</code>
            </span>
            <Action
              to={`${paths.revision(article.id, revision.number)}/publish`}
              fields={[['live_revision', article.live_revision ?? '']]}
              look="primary"
            >
              Publish revision {revision.number}
            </Action>
          </div>
        )}
      </>,
      { previews: review.shown.facts },
    );
  })
  .post('/:id/revisions/:number/publish', async (c) => {
    const shown = (await readForm(c))('live_revision');
    const id = idParam(c);
    await publish(c.var.blog, c.var.person, {
      id,
      revision: idParam(c, 'number'),
      comparedWith: shown ? toId(shown) : null,
    });
    return seeOther(c, paths.editor(id));
  })
  .post('/:id/unpublish', async (c) => {
    await unpublish(c.var.blog, c.var.person, idParam(c));
    return seeOther(c, paths.editor(idParam(c)));
  })
  .post('/:id/unschedule', async (c) => {
    await cancelSchedule(c.var.blog, c.var.person, idParam(c));
    return seeOther(c, paths.editor(idParam(c)));
  });
