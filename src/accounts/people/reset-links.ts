// The link with which an owner lets someone choose a new password.

import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { secretForForm } from '../form-secrets.ts';
import { personFor } from '../sessions.ts';
import { findAdminOfLink, saveAccessLink } from './access-link-queries.ts';
import { type Admin, requireAdmin } from './admin-queries.ts';
import { hashNewPassword, replacePassword } from './passwords.ts';

const purpose = 'password-reset';

/** Gives the link's secret. It takes the place of the person's earlier link. */
export async function makeResetLink(
  accounts: Accounts,
  person: Person,
  email: string,
  formKey?: string,
): Promise<string> {
  authorize(person, 'people.manage');
  return change(accounts, person, async ({ tx, at, record }) => {
    const admin = await requireAdmin(tx, email);
    // Or an unattended browser would be a way around the check of the current password.
    if (admin.id === person.adminId) throw new Refusal('reset.own', {});
    if (admin.disabled_at) throw new Refusal('reset.disabled', { email: admin.email }, 'conflict');
    const secret = await secretForForm(tx, person, formKey, [purpose, admin.id]);
    const hash = sha256(secret);
    if (await findAdminOfLink(tx, purpose, hash)) return secret;
    if (await findEntryOfLink(tx, 'admin.reset_link', hash)) throw new Refusal('form.link_ended', {}, 'conflict');
    const link = { purpose, hash, adminId: admin.id, makerId: person.adminId, expiresAt: after(at, DAY) } as const;
    await saveAccessLink(tx, link, at);
    await record('admin.reset_link', { email: admin.email, link_hash: hash });
    return secret;
  });
}

export async function requireResetLink(store: Store, secret: string): Promise<Admin> {
  const admin = await findAdminOfLink(store, purpose, sha256(secret));
  if (!admin) throw new Refusal('reset.ended', {}, 'forbidden');
  return admin;
}

export async function resetPassword(accounts: Accounts, secret: string, password: string): Promise<Admin> {
  const admin = await requireResetLink(accounts, secret);
  const hash = await hashNewPassword(password);
  return change(accounts, personFor(admin), async ({ tx, at, record }) => {
    await requireResetLink(tx, secret);
    await replacePassword(tx, admin.id, hash, at);
    await record('admin.password', { email: admin.email, link_hash: sha256(secret) });
    return admin;
  });
}

/** The email of the person whose password a link has set, if it has been used. */
export async function emailResetByLink(store: Store, secret: string): Promise<string | undefined> {
  return (await findEntryOfLink(store, 'admin.password', sha256(secret)))?.email as string | undefined;
}
