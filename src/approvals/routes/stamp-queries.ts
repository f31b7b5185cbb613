import type { Insertable, Selectable } from 'kysely';
import { sql } from 'kysely';
import { groupBy } from '../../base/group-by.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { ClearedReason } from '../../db/tables/approvals.ts';
import type { Tables } from '../../db/tables.ts';

export type { ClearedReason };

export type Stamp = Selectable<Tables['stamps']> & { admin_name: string; admin_email: string };

function selectStamps({ db }: Store) {
  return db
    .selectFrom('stamps')
    .innerJoin('user as u', 'u.id', 'stamps.admin_id')
    .selectAll('stamps')
    .select(['u.name as admin_name', 'u.email as admin_email'])
    .orderBy('stamps.position');
}

/** The cleared ones too, oldest first. */
export function findStamps(store: Store, approvalId: string): Promise<Stamp[]> {
  return selectStamps(store).where('approval_id', '=', approvalId).execute();
}

function byRequest(stamps: Stamp[]): Map<string, Stamp[]> {
  return groupBy(stamps, ({ approval_id }) => approval_id);
}

/** By the id of their request. */
export async function findStampsOfEach(store: Store, approvalIds: string[]): Promise<Map<string, Stamp[]>> {
  return byRequest(
    approvalIds.length ? await selectStamps(store).where('approval_id', 'in', approvalIds).execute() : [],
  );
}

/** By the id of their request. */
export async function findStampsOfPending(store: Store): Promise<Map<string, Stamp[]>> {
  const pending = store.db.selectFrom('approvals').select('id').where('state', '=', sql.lit('pending'));
  return byRequest(await selectStamps(store).where('approval_id', 'in', pending).execute());
}

export async function insertStamp({ db }: Store, stamp: Insertable<Tables['stamps']>): Promise<void> {
  await db.insertInto('stamps').values(stamp).execute();
}

/** Gives how many it cleared. */
export async function markCleared(
  { db }: Store,
  approvalId: string,
  fromStep: number,
  cleared: { cleared_at: Instant; cleared_reason: ClearedReason },
): Promise<number> {
  const update = db
    .updateTable('stamps')
    .set(cleared)
    .where('approval_id', '=', approvalId)
    .where('step', '>=', fromStep)
    .where('cleared_at', 'is', null);
  return (await update.returning('position').execute()).length;
}
