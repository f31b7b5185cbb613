// The way back in from the command line. It needs neither the provider nor a password.

import type { Operator } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { newSecret, sha256 } from '../../base/secrets.ts';
import { after, MINUTE } from '../../base/time.ts';
import { inTransaction, type Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { deleteAccessLinksFor, findAdminOfLink, saveAccessLink } from './access-link-queries.ts';
import { type Admin, requireAdmin } from './admin-queries.ts';

export const SIGN_IN_LINK_MINUTES = 15;
const purpose = 'operator-sign-in';

/** Gives the link's secret. It takes the place of the person's earlier link. */
export async function makeSignInLink(accounts: Accounts, operator: Operator, email: string): Promise<string> {
  authorize(operator, 'server.run');
  return change(accounts, operator, async ({ tx, at, record }) => {
    const admin = await requireAdmin(tx, email);
    if (admin.disabled_at) throw new Refusal('admin.disabled', { email: admin.email }, 'conflict');
    const secret = newSecret();
    const expiresAt = after(at, SIGN_IN_LINK_MINUTES * MINUTE);
    await saveAccessLink(tx, { purpose, hash: sha256(secret), adminId: admin.id, expiresAt }, at);
    await record('admin.sign_in_link', { email: admin.email });
    return secret;
  });
}

export async function requireSignInLink(store: Store, secret: string): Promise<Admin> {
  const admin = await findAdminOfLink(store, purpose, sha256(secret));
  if (!admin) throw new Refusal('sign_in.link_ended', {}, 'forbidden');
  return admin;
}

export async function redeemSignInLink(store: Store, secret: string): Promise<Admin> {
  // Also outside the transaction, so that a stranger's guess never takes the write lock.
  await requireSignInLink(store, secret);
  return inTransaction(store, async (tx) => {
    const admin = await requireSignInLink(tx, secret);
    await deleteAccessLinksFor(tx, admin.id);
    return admin;
  });
}
