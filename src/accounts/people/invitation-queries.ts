import type { Insertable, Selectable } from 'kysely';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

export type Invitation = Selectable<Tables['invitations']>;

export function findInvitations({ db }: Store, now: Instant): Promise<Invitation[]> {
  return db.selectFrom('invitations').selectAll().where('expires_at', '>', now).orderBy('email').execute();
}

export async function insertInvitation({ db }: Store, invitation: Insertable<Tables['invitations']>): Promise<void> {
  await db.insertInto('invitations').values(invitation).execute();
}

export async function deleteInvitations({ db }: Store, by: 'email' | 'admin_id', value: string): Promise<void> {
  await db.deleteFrom('invitations').where(by, '=', value).execute();
}
