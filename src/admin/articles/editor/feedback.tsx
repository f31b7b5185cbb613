import type { Child } from 'hono/jsx';
import { listThreads } from '../../../approvals/comments/comments.ts';
import { shorten } from '../../../base/text.ts';
import type { ArticleWithApproval } from '../../../blog/articles/articles.ts';
import { type ArticleRequest, asksForFix } from '../../../blog/publishing/requests/article-requests.ts';
import { placeComments } from '../../../blog/review/comments/places.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { CommentText, threadAnchor } from '../../approvals/comments.tsx';
import { Note } from '../../approvals/request-parts.tsx';
import type { AdminContext } from '../../layout/context.ts';
import { ArticleOutcome, hasLeftOut } from '../review/request-parts.tsx';
import { PlaceLabel } from '../review/text-comments.tsx';
import { FixLink } from '../revision-facts.tsx';

/** `findings.js` makes it work. */
function GoToLine({ line }: { line: number | null | undefined }): Html {
  return (
    <>
      {line && (
        <button type="button" class="plain" data-go-to-line={line}>
          {t('Go to line')}
        </button>
      )}
    </>
  );
}

/** The review of many articles concludes without one that was left out, which has its feedback until it is saved again. */
function isUnsettled(request: ArticleRequest, { updated_at }: ArticleWithApproval): boolean {
  if (!request.concluded_at) return true;
  return request.state === 'rejected' && hasLeftOut(request) && updated_at < request.concluded_at;
}

/**
 * What the reviewers of the article's latest request want changed, for someone who makes those changes by hand.
 * `fixShown` is the revision in the editor of the live text.
 */
export async function feedbackOn(c: AdminContext, article: ArticleWithApproval, fixShown?: number): Promise<Child> {
  const { id, approval } = article;
  if (!approval || !isUnsettled(approval, article)) return undefined;
  if (fixShown && !asksForFix(approval)) return undefined;
  const isAboutOtherText = asksForFix(approval) && !fixShown;
  const { blog, person } = c.var;
  const open = (await listThreads(blog, person, approval)).filter(({ resolved_at }) => !resolved_at);
  const isRejected = approval.state === 'rejected';
  if (!open.length && !isRejected) return undefined;
  const places = await placeComments(blog, person, isAboutOtherText ? [] : open, { id, number: fixShown });
  const review = adminPaths.review(approval.id);
  return (
    <details class="card feedback" open>
      <summary>{t('From the reviewers')}</summary>
      {isRejected && <ArticleOutcome approval={approval} />}
      {fixShown !== (approval.fixed_revision ?? approval.revision) && <FixLink request={approval} />}
      {open.map((thread) => (
        <div class="thread">
          <PlaceLabel place={places.get(thread.id)} /> <GoToLine line={places.get(thread.id)?.line} />
          <Note text={thread.quote && shorten(thread.quote, 80)} />
          {[thread, ...thread.replies].map((comment) => (
            <CommentText comment={comment} />
          ))}
          <a href={`${review}#${threadAnchor(thread.id)}`}>{t('Reply')}</a>
        </div>
      ))}
    </details>
  );
}
