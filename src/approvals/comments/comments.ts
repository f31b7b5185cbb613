import type { Actor, Person, Writer } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { exactText } from '../../base/fields.ts';
import { message } from '../../base/message.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { Approvals } from '../approvals.ts';
import { recordAbout } from '../filing.ts';
import { kindNamed } from '../kinds.ts';
import { MAX_NOTE_LENGTH } from '../notes.ts';
import type { Approval } from '../queries.ts';
import { requireApproval } from '../queries.ts';
import type { Comment, ReviewSummary } from './queries.ts';
import { findComments, findReviewSummaries, requireComment, saveResolved } from './queries.ts';
import { storeComment } from './threads.ts';

export type { Comment, ReviewSummary };

export interface Thread extends Comment {
  replies: Comment[];
}

function cleanComment(given: string): Promise<string> {
  return checkField('text', () => {
    const text = exactText('comment', given.trim(), MAX_NOTE_LENGTH);
    if (!text) throw new Refusal('text.empty', { field: message('field.comment', {}) });
    return text;
  });
}

/** Those on a request and on its earlier rounds, oldest first. */
export async function listThreads(approvals: Approvals, actor: Actor, approval: Approval): Promise<Thread[]> {
  authorize(actor, 'requests.read');
  const threads = new Map<string, Thread>();
  for (const comment of await findComments(approvals, approval)) {
    if (comment.id === comment.thread_id) threads.set(comment.id, { ...comment, replies: [] });
    else threads.get(comment.thread_id)?.replies.push(comment);
  }
  return [...threads.values()];
}

/** By the request's id, and with one query however long the list is. */
export async function summarizeReviews(
  approvals: Approvals,
  actor: Actor,
  requests: Approval[],
): Promise<Map<string, ReviewSummary>> {
  authorize(actor, 'requests.read');
  const found = await findReviewSummaries(
    approvals,
    requests.map(({ id }) => id),
  );
  return new Map(found.map(({ id, ...summary }) => [id, summary]));
}

/**
 * Gives the comment's id. `pointer` is what the person pointed at, in the form that the request's kind takes.
 * A request that has ended takes comments too, so that one which was being typed just then is not lost.
 */
export async function addComment(
  approvals: Approvals,
  person: Person,
  given: { id: string; text: string; pointer?: unknown },
): Promise<string> {
  authorize(person, 'comments.manage');
  const { kinds } = approvals;
  const approval = await requireApproval(approvals, kinds, given.id);
  const text = await cleanComment(given.text);
  const kind = kindNamed(kinds, approval.kind);
  const anchored = given.pointer ? await kind.anchorComment?.(approvals, approval, given.pointer) : undefined;
  const place = anchored && { quote: anchored.quote, anchor: JSON.stringify(anchored.anchor) };
  return change(approvals, person, (current) =>
    storeComment(current, kinds, approval, { approval_id: approval.id, text, ...place }),
  );
}

/** An answer to a reply goes to that reply's thread. With `isOwn`, only on the writer's own requests. */
export async function replyToComment(
  approvals: Approvals,
  writer: Writer,
  id: string,
  given: string,
  { isOwn = false } = {},
): Promise<Comment> {
  authorize(writer, 'comments.reply');
  const text = await cleanComment(given);
  return change(approvals, writer, async (current) => {
    const { approval_id, thread_id } = await requireComment(current.tx, id);
    const approval = await requireApproval(current.tx, approvals.kinds, approval_id);
    if (isOwn && approval.admin_id !== writer.adminId)
      throw new Refusal('comment.missing', { id: quote(id) }, 'not_found');
    const replyId = await storeComment(current, approvals.kinds, approval, { approval_id, thread_id, text });
    return requireComment(current.tx, replyId);
  });
}

export async function resolveThread(
  approvals: Approvals,
  person: Person,
  id: string,
  isResolved: boolean,
): Promise<void> {
  authorize(person, 'comments.manage');
  return change(approvals, person, async (current) => {
    const { tx, at } = current;
    const thread = await requireComment(tx, (await requireComment(tx, id)).thread_id);
    const approval = await requireApproval(tx, approvals.kinds, thread.approval_id);
    if (isResolved === !!thread.resolved_at) return;
    const resolved = isResolved
      ? { resolved_by: person.adminId, resolved_at: at }
      : { resolved_by: null, resolved_at: null };
    await saveResolved(tx, thread.id, resolved);
    await recordAbout(current, approvals.kinds, approval, isResolved ? 'comment.resolve' : 'comment.reopen', {
      comment_id: thread.id,
    });
  });
}
