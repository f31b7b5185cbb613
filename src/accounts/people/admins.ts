import { supersedePending } from '../../approvals/queries.ts';
import { type Manager, OPERATOR, type Operator, type Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { LIMITS, requiredLine } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { newSecret, randomHex, sha256 } from '../../base/secrets.ts';
import { fold, oneLine, quote } from '../../base/text.ts';
import type { Blog } from '../../blog/blog.ts';
import { deletePreviewLinks } from '../../blog/review/preview-link-queries.ts';
import { type Locale, updateSite } from '../../blog/settings/site.ts';
import { findSetting, saveSetting } from '../../db/settings.ts';
import { markRevoked } from '../tokens/queries.ts';
import {
  type Admin,
  deleteSessions,
  findAdmin,
  findAdmins,
  insertAdmin,
  updateDisabled,
  updateName,
  updatePassword,
} from './admin-queries.ts';
import { deleteInvitations } from './invitation-queries.ts';

export type { Admin };

export const PASSWORD_LENGTH = { min: 10, max: 128 };

export interface NewAdmin {
  email: string;
  name?: string;
  password: string;
}

/** Folds the full-width letters that a Japanese input method may have typed. */
export function normalizeEmail(email: string): string {
  return fold(oneLine(email));
}

export async function cleanEmail(given: string): Promise<string> {
  // The check that better-auth makes at each sign-in. Loaded here, since serving readers needs no Zod.
  const { z } = await import('zod');
  const email = normalizeEmail(given);
  if (!z.email().max(254).safeParse(email).success)
    throw new Refusal(`${quote(given)} is not an email address.`, 'invalid', 'email');
  return email;
}

function cleanName(given: string): string {
  const name = requiredLine('name', given, LIMITS.name);
  // It is also the last part of the author's URL.
  if (/^\.+$/.test(name)) throw new Refusal('A name needs more than dots.');
  return name;
}

export function rename(blog: Blog, person: Person, given: string): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const name = await checkField('name', () => cleanName(given));
    const old_name = (await findAdmin(tx, 'id', person.adminId))?.name;
    if (name === old_name) return;
    // First, so that the entry is under the name that the person had until now.
    await record('admin.rename', { name, old_name });
    await updateName(tx, person.adminId, name);
  });
}

export function listAdmins(blog: Blog): Promise<Admin[]> {
  return findAdmins(blog);
}

export async function requireAdmin(blog: Blog, email: string): Promise<Admin> {
  const admin = await findAdmin(blog, 'email', normalizeEmail(email));
  if (!admin) throw new Refusal(`There is no admin ${quote(email)}. See ringi admin list.`, 'not_found');
  return admin;
}

async function hashNewPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max)
    throw new Refusal(`A password needs ${min} to ${max} characters.`, 'invalid', 'password');
  if (/\p{Cc}/u.test(password))
    throw new Refusal('A password is one line, with no control characters.', 'invalid', 'password');
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(password);
}

/** The setup link or an invitation. */
export interface AdminLink {
  secret: string;
  /** Runs in the transaction that adds the admin, and refuses if the link no longer works. */
  redeem(current: Change): Promise<void>;
}

export async function addAdmin(blog: Blog, manager: Manager, given: NewAdmin, link?: AdminLink): Promise<Admin> {
  const email = await cleanEmail(given.email);
  const name = await checkField('name', () => cleanName(given.name?.trim() || email.slice(0, email.indexOf('@'))));
  const hash = await hashNewPassword(given.password);

  return change(blog, manager, async (current) => {
    const { tx, at, record } = current;
    await link?.redeem(current);
    if (await findAdmin(tx, 'email', email)) throw new Refusal(`${email} is already an admin.`, 'conflict');
    const admin = { id: randomHex(16), name, email, disabled_at: null };
    await insertAdmin(tx, admin, hash, at);
    await deleteInvitations(tx, 'email', email);
    await record('admin.add', { email, link_hash: link && sha256(link.secret) });
    return admin;
  });
}

/** The email of the admin that a setup link or an invitation has made, if it has been used. */
export async function emailAddedByLink(blog: Blog, secret: string): Promise<string | undefined> {
  return (await findEntryOfLink(blog, 'admin.add', sha256(secret)))?.email as string | undefined;
}

/** Also signs the admin out everywhere. */
export async function changePassword(blog: Blog, manager: Manager, email: string, password: string): Promise<void> {
  const hash = await hashNewPassword(password);
  await change(blog, manager, async ({ tx, at, record }) => {
    const admin = await requireAdmin(tx, email);
    await updatePassword(tx, admin.id, hash, at);
    await deleteSessions(tx, admin.id);
    await record('admin.password', { email: admin.email });
  });
}

/** Their tokens and preview links end for good, so that enabling the admin later wakes none that leaked. */
export function disableAdmin(blog: Blog, manager: Manager, email: string): Promise<void> {
  return change(blog, manager, async ({ tx, at, record }) => {
    const admin = await requireAdmin(tx, email);
    if (manager.kind === 'person' && manager.adminId === admin.id)
      throw new Refusal('Another admin has to disable you.');
    if (admin.disabled_at) return;
    await deleteInvitations(tx, 'admin_id', admin.id);
    await deletePreviewLinks(tx, { admin_id: admin.id });
    await updateDisabled(tx, admin.id, at);
    await deleteSessions(tx, admin.id);
    await markRevoked(tx, { admin_id: admin.id }, at);
    await supersedePending(tx, { admin_id: admin.id }, 'admin_disabled', at);
    await record('admin.disable', { email: admin.email });
  });
}

export function enableAdmin(blog: Blog, manager: Manager, email: string): Promise<void> {
  return change(blog, manager, async ({ tx, record }) => {
    const admin = await requireAdmin(tx, email);
    if (!admin.disabled_at) return;
    await updateDisabled(tx, admin.id, null);
    await record('admin.enable', { email: admin.email });
  });
}

/** While there is no admin, gives a new code that creates the first one, and ends any earlier code. */
export function startSetup(blog: Blog, operator: Operator): Promise<string | undefined> {
  return change(blog, operator, async ({ tx, record }) => {
    if ((await findAdmins(tx)).length) return undefined;
    const code = newSecret();
    await saveSetting(tx, 'setup_code_hash', sha256(code));
    await record('setup.start');
    return code;
  });
}

export async function requireSetupCode(blog: Blog, code: string): Promise<void> {
  if ((await findAdmins(blog)).length)
    throw new Refusal('This blog already has an admin. Sign in instead.', 'forbidden');
  if (sha256(code) !== (await findSetting(blog, 'setup_code_hash'))) {
    throw new Refusal(
      'This link is not the current one. Use the link that the server printed when it last started.',
      'forbidden',
    );
  }
}

/** Whoever holds the code read it at the server's command line, and so acts as the operator. */
export async function finishSetup(blog: Blog, code: string, admin: NewAdmin, locale: Locale): Promise<Admin> {
  await requireSetupCode(blog, code);
  return addAdmin(blog, OPERATOR, admin, {
    secret: code,
    async redeem(current) {
      await requireSetupCode(current.tx, code);
      await updateSite(current, locale);
    },
  });
}
