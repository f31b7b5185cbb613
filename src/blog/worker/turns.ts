import type { Actor } from '../../audit/actor.ts';

const lastInLine = new Map<number, Promise<unknown>>();

/** A token's heavy work runs one piece at a time, so that a runaway agent leaves a thread for everyone else. */
export function inTurn<Result>(actor: Actor, work: () => Promise<Result>): Promise<Result> {
  if (actor.kind !== 'agent') return work();
  const result = (lastInLine.get(actor.tokenId) ?? Promise.resolve()).then(work);
  const leave = (): void => void (lastInLine.get(actor.tokenId) === done && lastInLine.delete(actor.tokenId));
  const done = result.then(leave, leave);
  lastInLine.set(actor.tokenId, done);
  return result;
}
