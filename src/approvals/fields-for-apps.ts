// A request's steps and comments, as the results of tools give them.

import type { Page } from '../base/paging.ts';
import { isId, readPage } from '../base/paging.ts';
import { type Fields, RESULT_CHARACTERS, takeWithin } from '../base/result-size.ts';
import { shorten } from '../base/text.ts';
import type { Thread } from './comments/comments.ts';
import type { Comment } from './comments/queries.ts';
import type { Approval } from './queries.ts';
import type { Progress } from './routes/progress.ts';
import { nextStampers } from './routes/progress.ts';
import { namedIn } from './routes/typed-route.ts';

export const APPROVAL_STATES = ['pending', 'approved', 'rejected', 'superseded', 'expired'] as const;

const NAMES_LISTED = 20;

/** The note of whoever decided is given whole, beside the steps. */
const STAMP_NOTE_LENGTH = 500;

export function stepFields(progress: Progress, isPending: boolean): Fields[] {
  const { route, stamps, people } = progress;
  const namesOf = (named: Progress['people']): string[] => named.slice(0, NAMES_LISTED).map(({ name }) => name);
  return route.steps.map((step, index) => {
    const needs = 'role' in step ? step : { people: namesOf(namedIn(step, people)) };
    const stamp = stamps[index];
    if (stamp) {
      const { admin_name, created_at, note } = stamp;
      return {
        ...needs,
        state: 'stamped',
        stamped_by: admin_name,
        stamped_at: created_at,
        ...(note && { note: shorten(note, STAMP_NOTE_LENGTH) }),
      };
    }
    const isNext = isPending && index === stamps.length;
    return isNext
      ? { ...needs, state: 'next', waiting_for: namesOf(nextStampers(progress)) }
      : { ...needs, state: 'unstamped' };
  });
}

/** Half a result, so that one long thread still fits beside the approval. */
const REPLY_CHARACTERS = RESULT_CHARACTERS / 2;

function authorFields({ admin_name, token_name }: Comment): Fields {
  return { author: admin_name, ...(token_name !== null && { by_app: token_name }) };
}

/** `place` says where its quotation stands. */
export function threadFields(thread: Thread, place: Fields = {}): Fields {
  const all = thread.replies.map((reply) => ({ text: reply.text, ...authorFields(reply) }));
  const replies = takeWithin(all.toReversed(), REPLY_CHARACTERS).toReversed();
  return {
    id: thread.id,
    ...place,
    quote: thread.quote,
    text: thread.text,
    ...authorFields(thread),
    resolved: !!thread.resolved_at,
    ...(replies.length < all.length && { earlier_replies: all.length - replies.length }),
    replies,
  };
}

export function pageOfThreads(
  approval: Approval,
  threads: Thread[],
  cursor: string | undefined,
): Promise<Page<Thread>> {
  return readPage({
    name: `comments of ${approval.id}`,
    isKey: isId,
    keyOf: ({ position }: Thread) => position,
    cursor,
    size: 100,
    find: async (last = 0, limit) => threads.filter(({ position }) => position > last).slice(0, limit),
  });
}
