import type { Actor, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { cleanRole } from '../../audit/roles.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { secretForForm } from '../form-secrets.ts';
import { cleanEmail } from '../names.ts';
import { findAdmin } from './admin-queries.ts';
import { type Admin, addAdmin, type NewAdmin } from './admins.ts';
import { deleteInvitations, findInvitations, type Invitation, insertInvitation } from './invitation-queries.ts';

export async function listInvitations(accounts: Accounts, actor: Actor): Promise<Invitation[]> {
  authorize(actor, 'people.manage');
  return findInvitations(accounts, now());
}

async function findInvitation(store: Store, secret: string): Promise<Invitation | undefined> {
  return (await findInvitations(store, now())).find(({ hash }) => hash === sha256(secret));
}

/** Gives the secret of a link that makes one admin with this email and role. It takes the place of an earlier one. */
export async function invite(
  accounts: Accounts,
  person: Person,
  given: { email: string; role: string },
  formKey?: string,
): Promise<string> {
  authorize(person, 'people.manage');
  return change(accounts, person, async ({ tx, at, record }) => {
    const [email, role] = [await cleanEmail(given.email), cleanRole(given.role)];
    if (await findAdmin(tx, 'email', email)) throw new Refusal('admin.exists', { email }, 'conflict', 'email');
    const secret = await secretForForm(tx, person, formKey, ['invitation', email, role]);
    const hash = sha256(secret);
    if (await findInvitation(tx, secret)) return secret;
    if (await findEntryOfLink(tx, 'admin.invite', hash)) throw new Refusal('form.link_ended', {}, 'conflict');
    await deleteInvitations(tx, 'email', email);
    await insertInvitation(tx, {
      email,
      role,
      hash,
      admin_id: person.adminId,
      expires_at: after(at, 7 * DAY),
    });
    await record('admin.invite', { email, role, link_hash: hash });
    return secret;
  });
}

export async function withdrawInvitation(accounts: Accounts, person: Person, given: string): Promise<void> {
  authorize(person, 'people.manage');
  return change(accounts, person, async ({ tx, record }) => {
    const email = await cleanEmail(given);
    if (!(await findInvitations(tx, now())).some((invitation) => invitation.email === email)) return;
    await deleteInvitations(tx, 'email', email);
    await record('admin.uninvite', { email });
  });
}

export async function requireInvitation(store: Store, secret: string): Promise<Invitation> {
  const invitation = await findInvitation(store, secret);
  if (!invitation) throw new Refusal('invitation.ended', {}, 'forbidden');
  return invitation;
}

/** An invited admin is added in this person's name. They are still an owner: their invitations end with that role. */
export function inviterOf({ admin_id }: Invitation): Person {
  return { kind: 'person', adminId: admin_id, role: 'owner' };
}

export async function acceptInvitation(
  accounts: Accounts,
  secret: string,
  admin: Omit<NewAdmin, 'role'>,
): Promise<Admin> {
  const invitation = await requireInvitation(accounts, secret);
  const { email, role } = invitation;
  return addAdmin(
    accounts,
    inviterOf(invitation),
    { ...admin, email, role },
    { secret, redeem: async ({ tx }) => void (await requireInvitation(tx, secret)) },
  );
}
