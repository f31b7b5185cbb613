import type { Manager, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { deleteAccessLinksFor } from './access-link-queries.ts';
import { deleteSessions, findPasswordHash, requireAdmin, savePassword } from './admin-queries.ts';

export const PASSWORD_LENGTH = { min: 10, max: 128 };

export async function hashNewPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max)
    throw new Refusal('password.length', { min, max }, 'invalid', 'password');
  if (/\p{Cc}/u.test(password)) throw new Refusal('password.control', {}, 'invalid', 'password');
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(password);
}

export async function hasPassword(accounts: Accounts, person: Person): Promise<boolean> {
  authorize(person, 'account.edit');
  return (await findPasswordHash(accounts, person.adminId)) !== undefined;
}

/** Starts no session, and is no sign-in. */
export async function isOwnPassword(accounts: Accounts, person: Person, password: string): Promise<boolean> {
  authorize(person, 'account.edit');
  const hash = await findPasswordHash(accounts, person.adminId);
  if (!hash || password.length > PASSWORD_LENGTH.max) return false;
  const { verifyPassword } = await import('better-auth/crypto');
  return verifyPassword({ hash, password });
}

/** Ends the sessions and the links that would get in without the new password. */
export async function replacePassword(tx: Store, adminId: string, hash: string, at: Instant): Promise<void> {
  await savePassword(tx, adminId, hash, at);
  await deleteSessions(tx, adminId);
  await deleteAccessLinksFor(tx, adminId);
}

/** Also signs the admin out everywhere. A person can change only their own. */
export async function changePassword(
  accounts: Accounts,
  manager: Manager,
  email: string,
  password: string,
): Promise<void> {
  authorize(manager, manager.kind === 'person' ? 'account.edit' : 'people.manage');
  const hash = await hashNewPassword(password);
  await change(accounts, manager, async ({ tx, at, record }) => {
    const admin = await requireAdmin(tx, email);
    if (manager.kind === 'person' && manager.adminId !== admin.id)
      throw new Refusal('permission.denied', {}, 'forbidden');
    await replacePassword(tx, admin.id, hash, at);
    await record('admin.password', { email: admin.email });
  });
}
