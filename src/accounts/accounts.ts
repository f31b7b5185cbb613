import type { AuditedStore, Change } from '../audit/change.ts';
import type { Store } from '../db/store.ts';
import { chargeToken } from './tokens/allowance.ts';

/** The database, as the use cases of people and tokens need it. */
export interface Accounts extends AuditedStore {
  /** Each runs in the transaction that ends someone's access, so that what depended on it ends with it. */
  onAccessEnded: ((change: Change, ended: EndedAccess) => Promise<void>)[];
  /** Each runs in the transaction that gives someone another role. */
  onRoleChanged: ((change: Change, adminId: string) => Promise<void>)[];
}

export type EndedAccess =
  { reason: 'admin_disabled'; admin_id: string } | { reason: 'token_revoked' | 'app_disconnected'; token_id: number };

export function withAccounts(store: Store): Accounts {
  return { ...store, onRecord: [chargeToken], onAccessEnded: [], onRoleChanged: [] };
}

export async function reportEndedAccess(accounts: Accounts, current: Change, ended: EndedAccess): Promise<void> {
  for (const listener of accounts.onAccessEnded) await listener(current, ended);
}
