// Who gets in, of the people whom the provider vouches for.

import { isDeepStrictEqual } from 'node:util';
import { type Change, change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { randomHex } from '../../base/secrets.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { type Admin, findAdmin, findAdmins } from '../people/admin-queries.ts';
import { storeNewAdmin } from '../people/admins.ts';
import { findInvitations, type Invitation } from '../people/invitation-queries.ts';
import { inviterOf } from '../people/invitations.ts';
import { personFor } from '../sessions.ts';
import type { Identity } from './identity.ts';
import { findCompanyLinks, insertCompanyLink } from './link-queries.ts';

interface Admission {
  by: 'link' | 'email' | 'invitation' | 'domain';
  admin: Admin;
  invitation?: Invitation;
}

function requireEnabled(admin: Admin): Admin {
  if (admin.disabled_at) throw new Refusal('sign_in.disabled', { email: admin.email }, 'forbidden');
  return admin;
}

async function findAdmission(store: Store, identity: Identity, newId: string): Promise<Admission> {
  const { email, name } = identity;
  const links = await findCompanyLinks(store, identity.issuer);
  const ownLink = links.find(({ subject }) => subject === identity.subject);
  const linked = ownLink && (await findAdmin(store, 'id', ownLink.adminId));
  if (linked) return { by: 'link', admin: requireEnabled(linked) };

  const withSameEmail = await findAdmin(store, 'email', email);
  if (withSameEmail) {
    const admin = requireEnabled(withSameEmail);
    // The company may have given the address of someone who left to a newcomer.
    const isLinkedToAnother = links.some(({ adminId }) => adminId === admin.id);
    if (isLinkedToAnother) throw new Refusal('company.other_account', { email }, 'forbidden');
    return { by: 'email', admin };
  }

  const newcomer = { id: newId, name, email, disabled_at: null };
  const invitation = (await findInvitations(store, now())).find((invited) => invited.email === email);
  if (invitation) return { by: 'invitation', admin: { ...newcomer, role: invitation.role }, invitation };
  if (!identity.isOfNamedDomain) throw new Refusal('company.not_invited', { email }, 'forbidden');
  // A writer who came first would end the setup link, and leave the blog without an owner.
  if (!(await findAdmins(store)).length) throw new Refusal('company.not_set_up', {}, 'forbidden');
  return { by: 'domain', admin: { ...newcomer, role: 'writer' } };
}

async function saveAdmission(current: Change, { by, admin, invitation }: Admission, identity: Identity): Promise<void> {
  if (by === 'email') await current.record('admin.link', { email: admin.email });
  else await storeNewAdmin(current, admin, { linkHash: invitation?.hash });
  await insertCompanyLink(current.tx, admin.id, identity, current.at);
}

/** Gives the person's account, which their first sign-in links or makes. A later one changes nothing in it. */
export async function admitIdentity(accounts: Accounts, identity: Identity): Promise<Admin> {
  const newId = randomHex(16);
  const admission = await findAdmission(accounts, identity, newId);
  if (admission.by === 'link') return admission.admin;
  const actor = admission.invitation ? inviterOf(admission.invitation) : personFor(admission.admin);
  const isSaved = await change(accounts, actor, async (current) => {
    // The actor had to be known before the transaction, and another tab or an owner may have acted since.
    if (!isDeepStrictEqual(await findAdmission(current.tx, identity, newId), admission)) return false;
    await saveAdmission(current, admission, identity);
    return true;
  });
  return isSaved ? admission.admin : admitIdentity(accounts, identity);
}
