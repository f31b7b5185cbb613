import type { Manager } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Accounts } from '../accounts.ts';
import { deleteSessions, requireAdmin, updatePassword } from './admin-queries.ts';

export const PASSWORD_LENGTH = { min: 10, max: 128 };

export async function hashNewPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max)
    throw new Refusal('password.length', { min, max }, 'invalid', 'password');
  if (/\p{Cc}/u.test(password)) throw new Refusal('password.control', {}, 'invalid', 'password');
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(password);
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
    await updatePassword(tx, admin.id, hash, at);
    await deleteSessions(tx, admin.id);
    await record('admin.password', { email: admin.email });
  });
}
