import type { Instant } from '../base/time.ts';
import { now } from '../base/time.ts';
import type { Store, Transaction } from '../db/store.ts';
import { inTransaction } from '../db/store.ts';
import type { AuditedActor } from './actor.ts';
import { madeBy } from './actor.ts';
import { authorize } from './permissions.ts';
import { insertAuditEntries } from './queries.ts';

/** A database whose changes are recorded. */
export interface AuditedStore extends Store {
  /** Each runs in the transaction of every audit entry, and undoes the change if it throws. */
  onRecord: ((change: Change, entry: { action: string; bytes: number }) => Promise<void>)[];
}

/** `bytes` is how much the write stores. It goes to `onRecord`, and not into the entry. */
export type AuditDetail = { article_id?: number; bytes?: number } & Record<string, unknown>;

export interface Change<Who extends AuditedActor = AuditedActor> {
  actor: Who;
  tx: Transaction;
  /** One time for everything that the change writes. */
  at: Instant;
  record(action: string, detail?: AuditDetail): Promise<void>;
}

/** Runs what an actor does in one transaction, so that it and its audit entries are stored together or not at all. */
export async function change<Who extends AuditedActor, Result>(
  store: AuditedStore,
  actor: Who,
  work: (change: Change<Who>) => Promise<Result>,
): Promise<Result> {
  authorize(actor, 'audit.record');
  return inTransaction(store, (tx) => {
    const at = now();
    const who = { actor: actor.kind, ...madeBy(actor) };
    const current: Change<Who> = {
      actor,
      tx,
      at,
      async record(action, { article_id, bytes = 0, ...detail } = {}) {
        await insertAuditEntries(tx, [{ at, ...who, action, article_id, detail: JSON.stringify(detail) }]);
        for (const listener of store.onRecord) await listener(current, { action, bytes });
      },
    };
    return work(current);
  });
}
