import type { Insertable, Selectable } from 'kysely';
import { sql } from 'kysely';
import type { Instant } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { Tables } from '../db/tables.ts';

type Row = Selectable<Tables['approvals']>;

export async function insertApproval({ db }: Store, approval: Insertable<Tables['approvals']>): Promise<void> {
  await db.insertInto('approvals').values(approval).execute();
}

export async function saveDecision(
  { db }: Store,
  id: string,
  decision: Pick<Row, 'state' | 'note' | 'decided_by' | 'decided_at' | 'fixed_input'>,
): Promise<void> {
  await db.updateTable('approvals').set(decision).where('id', '=', id).execute();
}

export async function supersedePending(
  store: Store,
  which: Partial<Pick<Row, 'id' | 'subject' | 'kind' | 'token_id' | 'admin_id'>>,
  reason: string,
  now: Instant,
): Promise<void> {
  await expireOverdue(store, now);
  await store.db
    .updateTable('approvals')
    .set({ state: 'superseded', reason, decided_at: now })
    .where((eb) => eb.and({ ...which, state: 'pending' }))
    .execute();
}

function isOverdue(now: Instant) {
  return sql<boolean>`(state = 'pending' and expires_at <= ${now})`;
}

export async function hasOverdue({ db }: Store, now: Instant): Promise<boolean> {
  return !!(await db.selectFrom('approvals').select('id').where(isOverdue(now)).limit(1).executeTakeFirst());
}

/** Stored, so that setting the clock back revives nothing. */
export async function expireOverdue({ db }: Store, now: Instant): Promise<void> {
  await db.updateTable('approvals').set({ state: 'expired' }).where(isOverdue(now)).execute();
}

export async function saveOutcome(
  { db }: Store,
  which: Pick<Row, 'id'> | { subject: string; outcome: string },
  outcome: string,
  outcome_at: Instant,
): Promise<void> {
  await db
    .updateTable('approvals')
    .set({ outcome, outcome_at })
    .where((eb) => eb.and(which))
    .execute();
}

/** Returns false if another process has changed `announce_at` since it was read, so only one of them announces. */
export async function moveAnnouncement(
  { db }: Store,
  { id, announce_at }: Pick<Row, 'id' | 'announce_at'>,
  to: Instant | null,
): Promise<boolean> {
  const update = db
    .updateTable('approvals')
    .set({ announce_at: to })
    .where('id', '=', id)
    .where('announce_at', '=', announce_at);
  return (await update.returning('id').execute()).length > 0;
}
