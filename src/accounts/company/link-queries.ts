// A row of `account` that is not a password links a person to one subject of one issuer.

import { randomHex } from '../../base/secrets.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Identity } from './identity.ts';

export interface CompanyLink {
  adminId: string;
  subject: string;
}

export function findCompanyLinks({ db }: Store, issuer: string): Promise<CompanyLink[]> {
  return db
    .selectFrom('account')
    .select(['userId as adminId', 'accountId as subject'])
    .where('providerId', '=', issuer)
    .execute();
}

export async function insertCompanyLink(
  { db }: Store,
  adminId: string,
  { issuer, subject }: Identity,
  at: Instant,
): Promise<void> {
  await db
    .insertInto('account')
    .values({
      id: randomHex(16),
      providerId: issuer,
      accountId: subject,
      userId: adminId,
      createdAt: at,
      updatedAt: at,
    })
    .execute();
}

/** Says whether there were any. */
export async function deleteCompanyLinks({ db }: Store, adminId: string): Promise<boolean> {
  const deleted = await db
    .deleteFrom('account')
    .where('userId', '=', adminId)
    .where('providerId', '!=', 'credential')
    .returning('id')
    .execute();
  return deleted.length > 0;
}
