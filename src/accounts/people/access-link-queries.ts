// One-time links into an account are rows of better-auth's `verification`. Its OAuth codes are there too, under their
// bare hashes, so the purpose in front of ours keeps one from being taken for the other.

import { type Instant, now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Admin } from './admin-queries.ts';
import { findAdmin } from './admin-queries.ts';

const PURPOSES = ['password-reset', 'operator-sign-in'] as const;
export type LinkPurpose = (typeof PURPOSES)[number];

export interface AccessLink {
  purpose: LinkPurpose;
  hash: string;
  adminId: string;
  /** The owner who made it. The operator has no id. */
  makerId?: string;
  expiresAt: Instant;
}

/** It takes the place of the person's earlier link of that purpose. */
export async function saveAccessLink({ db }: Store, link: AccessLink, at: Instant): Promise<void> {
  const { purpose, hash, adminId, makerId = '', expiresAt } = link;
  const row = { identifier: `${purpose}:${hash}`, value: makerId, expiresAt, createdAt: at, updatedAt: at };
  await db
    .insertInto('verification')
    .values({ id: `${purpose}:${adminId}`, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

/** The person whose account the link opens, while it works. */
export async function findAdminOfLink(store: Store, purpose: LinkPurpose, hash: string): Promise<Admin | undefined> {
  const row = await store.db
    .selectFrom('verification')
    .select('id')
    .where('identifier', '=', `${purpose}:${hash}`)
    .where('expiresAt', '>', now())
    .executeTakeFirst();
  return row && findAdmin(store, 'id', row.id.slice(purpose.length + 1));
}

export async function deleteAccessLinksFor({ db }: Store, adminId: string): Promise<void> {
  const ids = PURPOSES.map((purpose) => `${purpose}:${adminId}`);
  await db.deleteFrom('verification').where('id', 'in', ids).execute();
}

export async function deleteAccessLinksMadeBy({ db }: Store, makerId: string): Promise<void> {
  await db.deleteFrom('verification').where('id', 'like', 'password-reset:%').where('value', '=', makerId).execute();
}
