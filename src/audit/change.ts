import { charge } from '../accounts/tokens/allowance.ts';
import { Refusal } from '../base/refusal.ts';
import { now } from '../base/time.ts';
import type { Blog } from '../blog/blog.ts';
import { renewPublicVersion } from '../blog/settings/queries.ts';
import { inTransaction, type Store } from '../db/store.ts';
import type { Instant } from '../db/tables.ts';
import { type Actor, madeBy } from './actor.ts';
import { insertAuditEntry } from './queries.ts';

export interface Change<Who extends Actor = Actor> {
  actor: Who;
  tx: Store;
  /** One time for everything that the change writes. */
  at: Instant;
  /** `bytes` is how much the write stores, which counts against a token's day. */
  record(action: string, detail?: { article_id?: number; bytes?: number } & Record<string, unknown>): Promise<void>;
}

/** Every write runs in here, so that it and its audit entry are stored together or not at all. */
export async function change<Who extends Actor, Result>(
  blog: Blog,
  actor: Who,
  work: (change: Change<Who>) => Promise<Result>,
): Promise<Result> {
  if (actor.kind === 'agent' && actor.scope !== 'write') {
    throw new Refusal('This token may only read. Ask its owner for one with the write scope.', 'forbidden');
  }
  return inTransaction(blog, (tx) => {
    const at = now();
    const who = { actor: actor.kind, ...madeBy(actor) };
    return work({
      actor,
      tx,
      at,
      async record(action, { article_id, bytes = 0, ...detail } = {}) {
        await insertAuditEntry(tx, { at, ...who, action, article_id, detail: JSON.stringify(detail) });
        await (actor.kind === 'agent' ? charge(tx, actor, bytes, at) : renewPublicVersion(tx));
      },
    });
  });
}
