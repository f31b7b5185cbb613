// Who gets in, of the people whom the provider vouches for.

import { isDeepStrictEqual } from 'node:util';
import type { Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { randomHex } from '../../base/secrets.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import { type Admin, findAdmin, findAdmins, insertAdmin } from '../people/admin-queries.ts';
import { deleteInvitations, findInvitations, type Invitation } from '../people/invitation-queries.ts';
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

/** As with a password, an invited person is added in the name of the owner who invited them. */
function actorOf({ admin, invitation }: Admission): Person {
  return invitation ? { kind: 'person', adminId: invitation.admin_id, role: 'owner' } : personFor(admin);
}

async function saveAdmission({ tx, at, record }: Change, admission: Admission, identity: Identity): Promise<void> {
  const { by, admin, invitation } = admission;
  if (by === 'email') {
    await record('admin.link', { email: admin.email });
  } else {
    await insertAdmin(tx, admin, undefined, at);
    await deleteInvitations(tx, 'email', admin.email);
    await record('admin.add', { email: admin.email, role: admin.role, link_hash: invitation?.hash });
  }
  await insertCompanyLink(tx, admin.id, identity, at);
}

/** Gives the person's account, which their first sign-in links or makes. A later one changes nothing in it. */
export async function admitIdentity(accounts: Accounts, identity: Identity): Promise<Admin> {
  const newId = randomHex(16);
  const admission = await findAdmission(accounts, identity, newId);
  if (admission.by === 'link') return admission.admin;
  const isSaved = await change(accounts, actorOf(admission), async (current) => {
    // The actor had to be known before the transaction, and another tab or an owner may have acted since.
    if (!isDeepStrictEqual(await findAdmission(current.tx, identity, newId), admission)) return false;
    await saveAdmission(current, admission, identity);
    return true;
  });
  return isSaved ? admission.admin : admitIdentity(accounts, identity);
}
