import type { Thread } from '../../../approvals/comments/comments.ts';
import { EMPTY_CONTENT } from '../../../blog/articles/content.ts';
import { changedPreviews, lostPreviews } from '../../../blog/articles/link-previews.ts';
import { asArticleRequest } from '../../../blog/publishing/requests/article-requests.ts';
import type { CommentPlace } from '../../../blog/review/comments/places.ts';
import type { Review } from '../../../blog/review/review.ts';
import { getLastLook } from '../../../blog/review/review.ts';
import type { Html } from '../../../web/document.tsx';
import { t, tx } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import type { RequestPage } from '../../approvals/request-view.ts';
import { Time } from '../../layout/parts.tsx';
import { fetchPanelOn } from '../links/on-request.tsx';
import { LostPreviews } from '../links/preview-changes.tsx';
import { commentedChanges } from './commented-changes.tsx';
import { ReviewView, wholeDifferenceTitle } from './review.tsx';

/** By default what changed since this person last looked, and otherwise all that approving would change. */
export async function roundReview(
  page: RequestPage,
  review: Review,
  places: Map<string, CommentPlace>,
): Promise<{ view: Html; elsewhere: Thread[] }> {
  const { c, approval } = page;
  const lastLook = await getLastLook(c.var.blog, c.var.person, asArticleRequest(approval), review.article);
  const since = c.req.query('whole') ? undefined : lastLook;
  const { changes, elsewhere } = await commentedChanges(
    page,
    review,
    since?.revision ?? review.live ?? EMPTY_CONTENT,
    places,
  );
  const after = review.revision.link_previews;
  const before = since?.revision.link_previews ?? after;
  const previewCount = changedPreviews(before, after).length;
  const lost = lostPreviews(before, after, review.rendering.facts.cards);
  const here = adminPaths.review(approval.id);
  const section = (
    <section id="Difference">
      <h2>{since ? t('Changes since you last looked') : wholeDifferenceTitle(review)}</h2>
      {since && (
        <p class="quiet">
          {tx('You looked at revision {number} on {time}.', {
            number: since.revision.number,
            time: <Time at={since.at} />,
          })}{' '}
          <a href={`${here}?whole=1#Difference`} data-keeps-text>
            {t('Show the whole difference from what is live')}
          </a>
        </p>
      )}
      {lastLook && !since && (
        <p>
          <a href={`${here}#Difference`} data-keeps-text>
            {t('Show only what changed since you last looked')}
          </a>
        </p>
      )}
      {changes}
      {previewCount > 0 && (
        <p>{t('Link previews that are new or changed since then: {count}', { count: previewCount })}</p>
      )}
      <LostPreviews urls={lost} />
    </section>
  );
  const fetchPanel = await fetchPanelOn(page, review);
  const view = <ReviewView review={review} changes={section} leadsWithChanges={!!lastLook} fetchPanel={fetchPanel} />;
  return { view, elsewhere };
}
