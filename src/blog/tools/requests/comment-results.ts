import { listThreads } from '../../../approvals/comments/comments.ts';
import { pageOfThreads, threadFields } from '../../../approvals/fields-for-apps.ts';
import type { Approval } from '../../../approvals/requests.ts';
import { type Fields, pageResult } from '../../../base/result-size.ts';
import { lookUpArticle } from '../../articles/articles.ts';
import { asArticleRequest, asksForFix, BATCH_ACTION } from '../../publishing/requests/article-requests.ts';
import type { CommentPlace } from '../../review/comments/places.ts';
import { placeComments } from '../../review/comments/places.ts';
import type { ToolContext } from '../context.ts';

function placeFields(place: CommentPlace | undefined): Fields {
  if (!place) return { line: null };
  const { field, line, isGone } = place;
  const where = isGone ? { line: null, gone: true, ...(line && { near_line: line }) } : { line };
  return { ...(field !== 'body' && { field }), ...where };
}

/** The comments of a request and its earlier rounds, with their lines in the revision that the app would edit next. */
export async function commentsResult(
  approval: Approval,
  { blog, agent }: ToolContext,
  { cursor, room }: { cursor: string | undefined; room: number },
): Promise<Fields> {
  const page = await pageOfThreads(approval, await listThreads(blog, agent, approval), cursor);
  if (approval.kind === BATCH_ACTION)
    return pageResult('comments', page, (thread) => threadFields(thread, placeFields(undefined)), room);
  const request = asArticleRequest(approval);
  const { article_id: id, revision, fixed_revision } = request;
  const article = page.items.length ? await lookUpArticle(blog, agent, id) : undefined;
  const number = article && ((asksForFix(request) && (fixed_revision ?? revision)) || article.newest_revision);
  const places = await placeComments(blog, agent, page.items, { id, number });
  return {
    ...(number && { lines_of_revision: number }),
    ...pageResult('comments', page, (thread) => threadFields(thread, placeFields(places.get(thread.id))), room),
  };
}
