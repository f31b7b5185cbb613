// The steps that store a comment.

import type { Writer } from '../../audit/actor.ts';
import { madeBy } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { randomHex } from '../../base/secrets.ts';
import { after, MINUTE } from '../../base/time.ts';
import { recordAbout } from '../filing.ts';
import type { RequestKinds } from '../kinds.ts';
import { notify } from '../notifications/queries.ts';
import type { Approval } from '../queries.ts';
import { findLatestRound } from '../rounds/queries.ts';
import type { Comment } from './queries.ts';
import { findComments, insertComment } from './queries.ts';

/** For one review, with all its rounds. Apps have a share of their own, so that none can use up what people need. */
const MAX_COMMENTS = { person: 500, agent: 300 };
/** Someone's comments within this time, with nobody else's between them, are announced as one. */
const BURST = 10 * MINUTE;

type Written = Pick<Comment, 'approval_id' | 'text'> & Partial<Pick<Comment, 'thread_id' | 'quote' | 'anchor'>>;

function isBy(writer: Writer, { admin_id, token_id }: Comment): boolean {
  return admin_id === writer.adminId && token_id === madeBy(writer).token_id;
}

/** A double click, or an app's second try, says the same thing again. */
function findRepeated(writer: Writer, written: Written, all: Comment[]): Comment | undefined {
  const { thread_id, approval_id, text, anchor = null } = written;
  const candidates = thread_id
    ? all.filter((comment) => comment.thread_id === thread_id && comment.id !== thread_id).slice(-1)
    : all.filter(
        (comment) => comment.id === comment.thread_id && comment.approval_id === approval_id && !comment.resolved_at,
      );
  return candidates.find((comment) => isBy(writer, comment) && comment.text === text && comment.anchor === anchor);
}

/** Gives the comment's id. */
export async function storeComment(
  current: Change<Writer>,
  kinds: RequestKinds,
  approval: Approval,
  written: Written,
): Promise<string> {
  const { actor, tx, at } = current;
  const latestRound = await findLatestRound(tx, approval);
  const all = await findComments(tx, latestRound);
  const repeated = findRepeated(actor, written, all);
  if (repeated) return repeated.id;
  const limit = MAX_COMMENTS[actor.kind];
  const alike = all.filter(({ token_id }) => (token_id !== null) === (actor.kind === 'agent'));
  if (alike.length >= limit) throw new Refusal('comment.too_many', { count: limit }, 'conflict');

  const id = `cmt_${randomHex(8)}`;
  await insertComment(tx, { id, thread_id: id, ...written, ...madeBy(actor), admin_id: actor.adminId, created_at: at });
  const action = written.thread_id ? 'comment.reply' : 'comment.add';
  await recordAbout(current, kinds, approval, action, { comment_id: id, bytes: Buffer.byteLength(written.text) });
  const previous = all.at(-1);
  const continuesBurst = previous && isBy(actor, previous) && previous.created_at > after(at, -BURST);
  if (!continuesBurst) await notify(current, latestRound, 'commented');
  return id;
}
