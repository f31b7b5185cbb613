import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { Blog } from '../../blog/blog.ts';
import { secretForForm } from '../form-secrets.ts';
import { findAdmin } from './admin-queries.ts';
import { type Admin, addAdmin, cleanEmail, type NewAdmin } from './admins.ts';
import { deleteInvitations, findInvitations, type Invitation, insertInvitation } from './invitation-queries.ts';

export function listInvitations(blog: Blog): Promise<Invitation[]> {
  return findInvitations(blog, now());
}

async function findInvitation(blog: Blog, secret: string): Promise<Invitation | undefined> {
  return (await listInvitations(blog)).find(({ hash }) => hash === sha256(secret));
}

/** Gives the secret of a link that makes one admin with this email. It takes the place of an earlier one. */
export function invite(blog: Blog, person: Person, given: string, formKey?: string): Promise<string> {
  return change(blog, person, async ({ tx, at, record }) => {
    const email = await cleanEmail(given);
    if (await findAdmin(tx, 'email', email)) throw new Refusal(`${email} is already an admin.`, 'conflict', 'email');
    const secret = await secretForForm(tx, person, formKey, ['invitation', email]);
    const hash = sha256(secret);
    if (await findInvitation(tx, secret)) return secret;
    if (await findEntryOfLink(tx, 'admin.invite', hash))
      throw new Refusal('This form already made a link, which has since ended.', 'conflict');
    await deleteInvitations(tx, 'email', email);
    await insertInvitation(tx, {
      email,
      hash,
      admin_id: person.adminId,
      expires_at: after(at, 7 * DAY),
    });
    await record('admin.invite', { email, link_hash: hash });
    return secret;
  });
}

export function withdrawInvitation(blog: Blog, person: Person, given: string): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const email = await cleanEmail(given);
    if (!(await listInvitations(tx)).some((invitation) => invitation.email === email)) return;
    await deleteInvitations(tx, 'email', email);
    await record('admin.uninvite', { email });
  });
}

export async function requireInvitation(blog: Blog, secret: string): Promise<Invitation> {
  const invitation = await findInvitation(blog, secret);
  if (!invitation)
    throw new Refusal('This invitation was used or withdrawn, or has expired. Ask for a new one.', 'forbidden');
  return invitation;
}

/** The admin is added on the word of whoever invited them. */
export async function acceptInvitation(blog: Blog, secret: string, admin: NewAdmin): Promise<Admin> {
  const { email, admin_id } = await requireInvitation(blog, secret);
  return addAdmin(
    blog,
    { kind: 'person', adminId: admin_id },
    { ...admin, email },
    { secret, redeem: async ({ tx }) => void (await requireInvitation(tx, secret)) },
  );
}
