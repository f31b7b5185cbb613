import type { Insertable, Selectable } from 'kysely';
import type { Instant } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { Tables } from '../db/tables.ts';
import { isOverdue } from './queries.ts';
import type { Route } from './routes/route.ts';

type Row = Selectable<Tables['approvals']>;

export async function insertApproval({ db }: Store, approval: Insertable<Tables['approvals']>): Promise<void> {
  await db.insertInto('approvals').values(approval).execute();
}

export async function saveDecision(
  { db }: Store,
  id: string,
  decision: Pick<Row, 'state' | 'note' | 'decided_by' | 'decided_at' | 'fixed_input' | 'reason'>,
): Promise<void> {
  await db.updateTable('approvals').set(decision).where('id', '=', id).execute();
}

export async function saveCoAskers({ db }: Store, id: string, adminIds: string[]): Promise<void> {
  await db
    .updateTable('approvals')
    .set({ co_asker_ids: JSON.stringify(adminIds) })
    .where('id', '=', id)
    .execute();
}

export async function saveRoute({ db }: Store, id: string, route: Route): Promise<void> {
  await db
    .updateTable('approvals')
    .set({ route: JSON.stringify(route) })
    .where('id', '=', id)
    .execute();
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
