import type { Actor, Manager } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { cleanRole, type Role } from '../../audit/roles.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { randomHex, sha256 } from '../../base/secrets.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { reportEndedAccess } from '../accounts.ts';
import { cleanEmail, cleanName } from '../names.ts';
import { markRevoked } from '../tokens/queries.ts';
import { deleteAccessLinksFor, deleteAccessLinksMadeBy } from './access-link-queries.ts';
import {
  type Admin,
  deleteSessions,
  findAdmin,
  findAdmins,
  insertAdmin,
  requireAdmin,
  updateDisabled,
  updateRole,
} from './admin-queries.ts';
import { deleteInvitations } from './invitation-queries.ts';
import { hashNewPassword } from './passwords.ts';

export type { Admin };

export interface NewAdmin {
  email: string;
  name?: string;
  /** Without one, they sign in through the company's provider. */
  password?: string;
  role: Role;
}

export async function listAdmins(accounts: Accounts, actor: Actor): Promise<Admin[]> {
  authorize(actor, 'people.manage');
  return findAdmins(accounts);
}

export async function getAdmin(accounts: Accounts, actor: Actor, email: string): Promise<Admin> {
  authorize(actor, 'people.manage');
  return requireAdmin(accounts, email);
}

/** The setup link or an invitation. */
export interface AdminLink {
  secret: string;
  /** Runs in the transaction that adds the admin, and refuses if the link no longer works. */
  redeem(current: Change): Promise<void>;
}

/** `linkHash` is of the setup link or the invitation that brought them, if one did. */
export async function storeNewAdmin(
  { tx, at, record }: Change,
  admin: Admin,
  { passwordHash, linkHash }: { passwordHash?: string; linkHash?: string },
): Promise<void> {
  await insertAdmin(tx, admin, passwordHash, at);
  await deleteInvitations(tx, 'email', admin.email);
  await record('admin.add', { email: admin.email, role: admin.role, link_hash: linkHash });
}

export async function addAdmin(
  accounts: Accounts,
  manager: Manager,
  given: NewAdmin,
  link?: AdminLink,
): Promise<Admin> {
  authorize(manager, 'people.manage');
  const email = await cleanEmail(given.email);
  const name = await checkField('name', () => cleanName(given.name?.trim() || email.slice(0, email.indexOf('@'))));
  const hash = given.password === undefined ? undefined : await hashNewPassword(given.password);

  return change(accounts, manager, async (current) => {
    const { tx } = current;
    await link?.redeem(current);
    if (await findAdmin(tx, 'email', email)) throw new Refusal('admin.exists', { email }, 'conflict');
    const admin = { id: randomHex(16), name, email, role: given.role, disabled_at: null };
    await storeNewAdmin(current, admin, { passwordHash: hash, linkHash: link && sha256(link.secret) });
    return admin;
  });
}

/** The email of the admin that a setup link or an invitation has made, if it has been used. */
export async function emailAddedByLink(accounts: Accounts, secret: string): Promise<string | undefined> {
  return (await findEntryOfLink(accounts, 'admin.add', sha256(secret)))?.email as string | undefined;
}

async function requireAnotherOwner(tx: Store, leaving: Admin): Promise<void> {
  const owners = (await findAdmins(tx)).filter(({ role, disabled_at }) => role === 'owner' && !disabled_at);
  const isLastOwner = owners.length === 1 && owners[0]?.id === leaving.id;
  if (isLastOwner) throw new Refusal('role.last_owner', { email: leaving.email }, 'conflict');
}

export async function changeRole(accounts: Accounts, manager: Manager, email: string, given: string): Promise<void> {
  authorize(manager, 'people.manage');
  const role = cleanRole(given);
  return change(accounts, manager, async (current) => {
    const { tx, record } = current;
    const admin = await requireAdmin(tx, email);
    if (admin.role === role) return;
    await requireAnotherOwner(tx, admin);
    // Or a former owner could come back as one through a link that they had made.
    await deleteInvitations(tx, 'admin_id', admin.id);
    await deleteAccessLinksMadeBy(tx, admin.id);
    await updateRole(tx, admin.id, role);
    await record('admin.role', { email: admin.email, role, old_role: admin.role });
    for (const listener of accounts.onRoleChanged) await listener(current, admin.id);
  });
}

/** Their tokens and preview links end for good, so that enabling the admin later does not bring a leaked one back. */
export async function disableAdmin(accounts: Accounts, manager: Manager, email: string): Promise<void> {
  authorize(manager, 'people.manage');
  return change(accounts, manager, async (current) => {
    const { tx, at, record } = current;
    const admin = await requireAdmin(tx, email);
    if (manager.kind === 'person' && manager.adminId === admin.id) throw new Refusal('admin.disable_self', {});
    if (admin.disabled_at) return;
    await requireAnotherOwner(tx, admin);
    await deleteInvitations(tx, 'admin_id', admin.id);
    await deleteAccessLinksMadeBy(tx, admin.id);
    await deleteAccessLinksFor(tx, admin.id);
    await updateDisabled(tx, admin.id, at);
    await deleteSessions(tx, admin.id);
    await markRevoked(tx, { admin_id: admin.id }, at);
    await reportEndedAccess(accounts, current, { reason: 'admin_disabled', admin_id: admin.id });
    await record('admin.disable', { email: admin.email });
  });
}

export async function enableAdmin(accounts: Accounts, manager: Manager, email: string): Promise<void> {
  authorize(manager, 'people.manage');
  return change(accounts, manager, async ({ tx, record }) => {
    const admin = await requireAdmin(tx, email);
    if (!admin.disabled_at) return;
    await updateDisabled(tx, admin.id, null);
    await record('admin.enable', { email: admin.email });
  });
}
