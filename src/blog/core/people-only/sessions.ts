import type { Log } from '../../../base/log.ts';
import { newSecret } from '../../../base/secrets.ts';
import { type Admin, findAdmin } from '../../store/admins.ts';
import { findSetting, saveSetting } from '../../store/settings.ts';
import { inTransaction } from '../../store/store.ts';
import type { Blog } from '../blog.ts';
import { normalizeEmail, PASSWORD_LENGTH } from './admins.ts';

const COOKIE_PREFIX = 'ringi';
const SESSION_DAYS = 14;

/** Sign-in on better-auth. None of its HTTP endpoints is mounted, so there is no sign-up to find. */
export interface Sessions {
  /** The cookies to set, or nothing if the email and password don't belong to an enabled admin. */
  signIn(email: string, password: string): Promise<string[] | undefined>;
  signOut(headers: Headers): Promise<string[]>;
  adminOf(headers: Headers): Promise<Admin | undefined>;
}

export function createSessions(blog: Blog, publicUrl: URL, log: Log): Sessions {
  let loading: ReturnType<typeof loadAuth> | undefined;
  function auth(): ReturnType<typeof loadAuth> {
    loading ??= loadAuth(blog, publicUrl, log).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }

  async function enabledAdmin(id: string | undefined): Promise<Admin | undefined> {
    const admin = id ? await findAdmin(blog, 'id', id) : undefined;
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

/** Loaded on first use: it takes over half a second, and readers and tokens never need it. */
async function loadAuth(blog: Blog, publicUrl: URL, log: Log) {
  const { betterAuth } = await import('better-auth');
  const secret = await inTransaction(blog, async (tx) => {
    const value = (await findSetting(tx, 'session_secret')) ?? newSecret();
    await saveSetting(tx, 'session_secret', value);
    return value;
  });
  return betterAuth({
    database: { db: blog.db, type: blog.dialect },
    secret,
    baseURL: publicUrl.origin,
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { expiresIn: SESSION_DAYS * 24 * 60 * 60, disableSessionRefresh: true },
    advanced: { cookiePrefix: COOKIE_PREFIX },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error({ from: 'better-auth' }, message) },
  });
}
