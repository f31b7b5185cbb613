import type { Role } from '../../audit/roles.ts';
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import { normalizeEmail } from '../names.ts';

export interface Admin {
  id: string;
  name: string;
  email: string;
  role: Role;
  disabled_at: Instant | null;
}

function selectAdmins({ db }: Store) {
  return db.selectFrom('user').select(['id', 'name', 'email', 'role', 'disabled_at']);
}

export function findAdmin(store: Store, by: 'id' | 'email', value: string): Promise<Admin | undefined> {
  return selectAdmins(store).where(by, '=', value).executeTakeFirst();
}

export function findAdmins(store: Store): Promise<Admin[]> {
  return selectAdmins(store).orderBy('email').execute();
}

export async function insertAdmin(
  store: Store,
  admin: Admin,
  passwordHash: string | undefined,
  at: Instant,
): Promise<void> {
  // '0' reads as false in both SQLite's integer column and PostgreSQL's boolean one.
  await store.db
    .insertInto('user')
    .values({ ...admin, emailVerified: '0', createdAt: at, updatedAt: at })
    .execute();
  if (passwordHash) await savePassword(store, admin.id, passwordHash, at);
}

/** Also for someone who has had none. */
export async function savePassword({ db }: Store, id: string, hash: string, at: Instant): Promise<void> {
  await db.deleteFrom('account').where('userId', '=', id).where('providerId', '=', 'credential').execute();
  await db
    .insertInto('account')
    .values({ id, accountId: id, userId: id, providerId: 'credential', password: hash, createdAt: at, updatedAt: at })
    .execute();
}

export async function findPasswordHash({ db }: Store, adminId: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('account')
    .select('password')
    .where('userId', '=', adminId)
    .where('providerId', '=', 'credential')
    .executeTakeFirst();
  return row?.password ?? undefined;
}

export async function updateDisabled({ db }: Store, adminId: string, at: Instant | null): Promise<void> {
  await db.updateTable('user').set({ disabled_at: at }).where('id', '=', adminId).execute();
}

export async function updateRole({ db }: Store, adminId: string, role: Role): Promise<void> {
  await db.updateTable('user').set({ role }).where('id', '=', adminId).execute();
}

export async function deleteSessions({ db }: Store, adminId: string): Promise<void> {
  await db.deleteFrom('session').where('userId', '=', adminId).execute();
}

export async function updateName({ db }: Store, adminId: string, name: string): Promise<void> {
  await db.updateTable('user').set({ name }).where('id', '=', adminId).execute();
}

export async function requireAdmin(store: Store, email: string): Promise<Admin> {
  const admin = await findAdmin(store, 'email', normalizeEmail(email));
  if (!admin) throw new Refusal('admin.missing', { email: quote(email) }, 'not_found');
  return admin;
}
