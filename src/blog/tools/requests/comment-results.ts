import type { Comment, Thread } from '../../../approvals/comments/comments.ts';
import { listThreads } from '../../../approvals/comments/comments.ts';
import type { Approval } from '../../../approvals/requests.ts';
import { isId, readPage } from '../../../base/paging.ts';
import { RESULT_CHARACTERS, takeWithin } from '../../../guard/result-size.ts';
import { lookUpArticle } from '../../articles/articles.ts';
import { asArticleRequest } from '../../publishing/article-requests.ts';
import type { CommentPlace } from '../../review/comments/places.ts';
import { placeComments } from '../../review/comments/places.ts';
import type { ToolContext } from '../context.ts';
import { pageResult } from '../results.ts';

type Fields = Record<string, unknown>;

/** Half a result, so that one long thread still fits beside the approval. */
const REPLY_CHARACTERS = RESULT_CHARACTERS / 2;

function authorFields({ admin_name, token_name }: Comment): Fields {
  return { author: admin_name, ...(token_name !== null && { by_app: token_name }) };
}

function placeFields(place: CommentPlace | undefined): Fields {
  if (!place) return { line: null };
  const { field, line, isGone } = place;
  const where = isGone ? { line: null, gone: true, ...(line && { near_line: line }) } : { line };
  return { ...(field !== 'body' && { field }), ...where };
}

function threadFields(thread: Thread, place: CommentPlace | undefined): Fields {
  const all = thread.replies.map((reply) => ({ text: reply.text, ...authorFields(reply) }));
  const replies = takeWithin(all.toReversed(), REPLY_CHARACTERS).toReversed();
  return {
    id: thread.id,
    ...placeFields(place),
    quote: thread.quote,
    text: thread.text,
    ...authorFields(thread),
    resolved: !!thread.resolved_at,
    ...(replies.length < all.length && { earlier_replies: all.length - replies.length }),
    replies,
  };
}

/** The comments of a request and its earlier rounds, with their lines in the revision that the app would edit next. */
export async function commentsResult(
  approval: Approval,
  { blog, agent }: ToolContext,
  { cursor, room }: { cursor: string | undefined; room: number },
): Promise<Fields> {
  const threads = await listThreads(blog, agent, approval);
  const page = await readPage({
    name: `comments of ${approval.id}`,
    isKey: isId,
    keyOf: ({ position }: Thread) => position,
    cursor,
    size: 100,
    find: async (last = 0, limit) => threads.filter(({ position }) => position > last).slice(0, limit),
  });
  const { article_id: id } = asArticleRequest(approval);
  const number = page.items.length ? (await lookUpArticle(blog, agent, id))?.newest_revision : undefined;
  const places = await placeComments(blog, agent, page.items, { id, number });
  return {
    ...(number && { lines_of_revision: number }),
    ...pageResult('comments', page, (thread) => threadFields(thread, places.get(thread.id)), room),
  };
}
