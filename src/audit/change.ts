import { Refusal } from '../base/refusal.ts';
import type { Instant } from '../base/time.ts';
import { now } from '../base/time.ts';
import type { Store, Transaction } from '../db/store.ts';
import { inTransaction } from '../db/store.ts';
import { type AuditedActor, madeBy, type Person } from './actor.ts';
import { authorize } from './permissions.ts';
import { findAccess, insertAuditEntries, isRevoked } from './queries.ts';
import { isAtLeast } from './roles.ts';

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

async function requireSameRole(tx: Store, person: Person): Promise<void> {
  const present = await findAccess(tx, person.adminId);
  // Someone who joins through their company gets their account in this very change.
  if (!present) return;
  const wasDemoted = !isAtLeast(present.role, person.role);
  if (wasDemoted || present.disabled_at) throw new Refusal('permission.changed', {}, 'forbidden');
}

/** Access was checked when the request began, and its sender can take minutes to finish it. */
async function requireSameAccess(tx: Store, actor: AuditedActor): Promise<void> {
  if (actor.kind === 'person') await requireSameRole(tx, actor);
  const hasLostToken = actor.kind === 'agent' && (await isRevoked(tx, actor.tokenId));
  if (hasLostToken) throw new Refusal('permission.token_revoked', {}, 'forbidden');
}

/** Runs what an actor does in one transaction, so that it and its audit entries are stored together or not at all. */
export async function change<Who extends AuditedActor, Result>(
  store: AuditedStore,
  actor: Who,
  work: (change: Change<Who>) => Promise<Result>,
): Promise<Result> {
  authorize(actor, 'audit.record');
  return inTransaction(store, async (tx) => {
    await requireSameAccess(tx, actor);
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
