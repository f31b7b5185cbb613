import type { Person } from '../audit/actor.ts';
import type { Store } from '../db/store.ts';
import { type Auth, COOKIE_PREFIX } from './better-auth.ts';
import { normalizeEmail } from './names.ts';
import { type Admin, findAdmin } from './people/admin-queries.ts';

/** Sign-in on better-auth. None of its HTTP endpoints for accounts is mounted, so there is no sign-up to find. */
export interface Sessions {
  /** The cookies to set, or nothing if the email and password don't belong to an enabled admin. */
  signIn(email: string, password: string): Promise<string[] | undefined>;
  signOut(headers: Headers): Promise<string[]>;
  adminOf(headers: Headers): Promise<Admin | undefined>;
}

export function personFor({ id, role }: Admin): Person {
  return { kind: 'person', adminId: id, role };
}

export function createSessions(store: Store, auth: Auth): Sessions {
  async function enabledAdmin(id: string | undefined): Promise<Admin | undefined> {
    const admin = id ? await findAdmin(store, 'id', id) : undefined;
    return admin?.disabled_at ? undefined : admin;
  }

  return {
    async signIn(email, password) {
      const { api } = await auth();
      const response = await api.signInEmail({ body: { email: normalizeEmail(email), password }, asResponse: true });
      if (response.status >= 500) throw new Error(`better-auth answered ${response.status} to a sign-in`);
      const { user } = (await response.json()) as { user?: { id: string } };
      return (await enabledAdmin(user?.id)) && response.headers.getSetCookie();
    },
    async signOut(headers) {
      const { api } = await auth();
      return (await api.signOut({ headers, asResponse: true })).headers.getSetCookie();
    },
    async adminOf(headers) {
      if (!headers.get('cookie')?.includes(`${COOKIE_PREFIX}.`)) return undefined;
      const { api } = await auth();
      return enabledAdmin((await api.getSession({ headers }))?.user.id);
    },
  };
}
