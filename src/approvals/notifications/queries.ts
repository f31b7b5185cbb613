import type { Selectable } from 'kysely';
import { sql } from 'kysely';
import { madeBy } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { RequestEvent } from '../../db/tables/approvals.ts';
import type { Tables } from '../../db/tables.ts';
import type { RequestKinds } from '../kinds.ts';
import type { Approval } from '../queries.ts';
import { isOfKinds } from '../queries.ts';

export type { RequestEvent };

export type Notification = Selectable<Tables['notifications']> & { admin_name: string; token_name: string | null };

/** Stored with the change that it tells of, so that neither happens without the other. */
export async function notify({ tx, at, actor }: Change, approval: Approval, event: RequestEvent): Promise<void> {
  const { admin_id, token_id } = madeBy(actor);
  const step = tx.db
    .selectFrom('stamps')
    .select(sql<number>`count(*)`.as('count'))
    .where('approval_id', '=', approval.id)
    .where('cleared_at', 'is', null);
  const who = { admin_id: admin_id ?? approval.admin_id, token_id };
  await tx.db
    .insertInto('notifications')
    .values({ approval_id: approval.id, event, ...who, step, created_at: at, send_at: at })
    .execute();
}

export async function findDueNotification(
  { db }: Store,
  kinds: RequestKinds,
  now: Instant,
): Promise<Notification | undefined> {
  return db
    .selectFrom('notifications as n')
    .innerJoin('approvals', 'approvals.id', 'n.approval_id')
    .innerJoin('user as u', 'u.id', 'n.admin_id')
    .leftJoin('tokens as t', 't.id', 'n.token_id')
    .selectAll('n')
    .select(['u.name as admin_name', 't.name as token_name'])
    .where('n.send_at', '<=', now)
    .where(isOfKinds(kinds))
    .orderBy('n.send_at')
    .orderBy('n.id')
    .limit(1)
    .executeTakeFirst();
}

/** Returns false if another process has moved it since it was read, so only one of them sends it. */
export async function postponeNotification(
  { db }: Store,
  { id, send_at }: Notification,
  to: Instant,
): Promise<boolean> {
  const update = db
    .updateTable('notifications')
    .set({ send_at: to })
    .where('id', '=', id)
    .where('send_at', '=', send_at);
  return (await update.returning('id').execute()).length > 0;
}

export async function deleteNotification({ db }: Store, id: number): Promise<void> {
  await db.deleteFrom('notifications').where('id', '=', id).execute();
}

export async function deleteNotificationsBefore({ db }: Store, time: Instant): Promise<void> {
  await db.deleteFrom('notifications').where('send_at', '<', time).execute();
}
