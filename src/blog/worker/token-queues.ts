import pLimit, { type LimitFunction } from 'p-limit';
import type { Actor } from '../../audit/actor.ts';

const queues = new Map<number, LimitFunction>();

/** A token's heavy work runs one piece at a time, so that a runaway agent leaves a thread for everyone else. */
export function inTokenQueue<Result>(actor: Actor, work: () => Promise<Result>): Promise<Result> {
  if (actor.kind !== 'agent') return work();
  const queue = queues.get(actor.tokenId) ?? pLimit(1);
  queues.set(actor.tokenId, queue);
  return queue(work);
}
