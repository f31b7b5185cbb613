import type { Person } from '../audit/actor.ts';
import { type AuditedStore, change } from '../audit/change.ts';
import type { Log } from '../base/log.ts';
import { Refusal } from '../base/refusal.ts';
import { ignoreCannotWrite } from '../db/failures.ts';
import type { Auth } from './better-auth.ts';
import type { CompanySettings } from './company/settings.ts';
import { normalizeEmail } from './names.ts';
import { type Admin, findAdmin } from './people/admin-queries.ts';

export type SignInMethod = 'password' | 'company' | 'link';

/** Sign-in on better-auth. None of its HTTP endpoints for accounts is mounted, so there is no sign-up to find. */
export interface Sessions {
  company: CompanySettings | undefined;
  takesPasswords: boolean;
  /** The cookies to set, or nothing if the email and password don't belong to an enabled admin. */
  signIn(email: string, password: string): Promise<string[] | undefined>;
  /** The cookies to set for someone whom the caller has identified. */
  signInAs(admin: Admin, method: SignInMethod): Promise<string[]>;
  /** The same for a person who was signed in, and whose own change has ended their sessions. It is no sign-in. */
  reopen(admin: Admin): Promise<string[]>;
  signOut(headers: Headers): Promise<string[]>;
  adminOf(headers: Headers): Promise<Admin | undefined>;
}

export function personFor({ id, role }: Admin): Person {
  return { kind: 'person', adminId: id, role };
}

export function requirePasswords({ takesPasswords }: Pick<Sessions, 'takesPasswords'>): void {
  if (!takesPasswords) throw new Refusal('password.off', {}, 'forbidden');
}

export function createSessions(store: AuditedStore, auth: Auth, log: Log, company?: CompanySettings): Sessions {
  const takesPasswords = !company?.isOnlyWay;

  async function enabledAdmin(id: string | undefined): Promise<Admin | undefined> {
    const admin = id ? await findAdmin(store, 'id', id) : undefined;
    return admin?.disabled_at ? undefined : admin;
  }

  async function openSession({ id, email }: Admin): Promise<string[]> {
    const { api } = await auth();
    const { headers } = await api.openSession({ body: { adminId: id }, returnHeaders: true });
    // Checked last: a session that was made just after they were disabled would work once they are enabled.
    if (!(await enabledAdmin(id))) throw new Refusal('sign_in.disabled', { email }, 'forbidden');
    return headers.getSetCookie();
  }

  async function recordSignIn(admin: Admin, method: SignInMethod): Promise<void> {
    try {
      await change(store, personFor(admin), ({ record }) => record('admin.sign_in', { method }));
    } catch (error) {
      // If the session still fitted on the disk, they get in: they may have come to make room.
      ignoreCannotWrite(error);
      log.warn({ email: admin.email, method }, 'a sign-in is not in the audit log, since the disk may be full');
    }
  }

  return {
    company,
    takesPasswords,
    async signIn(email, password) {
      requirePasswords({ takesPasswords });
      const { api } = await auth();
      const response = await api.signInEmail({ body: { email: normalizeEmail(email), password }, asResponse: true });
      if (response.status >= 500) throw new Error(`better-auth answered ${response.status} to a sign-in`);
      const { user } = (await response.json()) as { user?: { id: string } };
      const admin = await enabledAdmin(user?.id);
      if (!admin) return undefined;
      await recordSignIn(admin, 'password');
      return response.headers.getSetCookie();
    },
    async signInAs(admin, method) {
      const cookies = await openSession(admin);
      await recordSignIn(admin, method);
      return cookies;
    },
    reopen: openSession,
    async signOut(headers) {
      const { api } = await auth();
      return (await api.signOut({ headers, asResponse: true })).headers.getSetCookie();
    },
    async adminOf(headers) {
      if (!headers.get('cookie')?.includes('.session_token=')) return undefined;
      const { api } = await auth();
      return enabledAdmin((await api.getSession({ headers }))?.user.id);
    },
  };
}
