import { AsyncLocalStorage } from 'node:async_hooks';
import type { Log } from '../base/log.ts';
import { newSecret, sha256 } from '../base/secrets.ts';
import { findSetting, saveSetting } from '../db/setting-queries.ts';
import type { Store } from '../db/store.ts';
import { inTransaction } from '../db/store.ts';
import { PASSWORD_LENGTH } from './people/passwords.ts';
import { type Endpoint, endpointUrl } from './tokens/endpoints.ts';

export const CONSENT_PATH = '/consent';
export const REFRESH_DAYS = 30;
const SESSION_DAYS = 14;
const DAY_SECONDS = 24 * 60 * 60;

/** The id of the token that the consent under way has made. better-auth stamps it on all that it issues from there. */
export const tokenBeingGranted = new AsyncLocalStorage<number>();

export interface AuthOptions {
  publicUrl: URL;
  /** The MCP endpoints that are served, which are all that an app can ask for. */
  endpoints: Endpoint[];
  /** Browsers share cookies between the ports of a host, so a server that must not sign anyone out has its own. */
  cookiePrefix?: string;
  log: Log;
}

export type Auth = () => ReturnType<typeof loadAuth>;

/** better-auth is loaded on first use: it takes over half a second, and readers and MCP calls never need it. */
export function lazyAuth(store: Store, options: AuthOptions): Auth {
  let loading: ReturnType<Auth> | undefined;
  return () => {
    loading ??= loadAuth(store, options).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

function createSessionSecret(store: Store): Promise<string | undefined> {
  return inTransaction(store, async (tx) => {
    // Another instance may have come first.
    if (!(await findSetting(tx, 'session_secret'))) await saveSetting(tx, 'session_secret', newSecret());
    return findSetting(tx, 'session_secret');
  });
}

async function loadAuth(store: Store, { publicUrl, endpoints, cookiePrefix = 'ringi', log }: AuthOptions) {
  const [{ betterAuth }, { oauthProvider }, { cimd }, { fetchClientMetadataResource }, { openSessionPlugin }] =
    await Promise.all([
      import('better-auth'),
      import('@better-auth/oauth-provider'),
      import('@better-auth/cimd'),
      import('@better-auth/cimd/node'),
      import('./open-session.ts'),
    ]);
  const secret = (await findSetting(store, 'session_secret')) ?? (await createSessionSecret(store));
  const auth = betterAuth({
    database: { db: store.db, type: store.dialect },
    secret,
    baseURL: publicUrl.origin,
    // Makes the origin the issuer, which is where clients of every revision look.
    basePath: '/',
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { expiresIn: SESSION_DAYS * DAY_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix },
    // Our routes have limits of their own, which know about proxies and other instances.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    onAPIError: { throw: true },
    logger: { level: 'error', log: (_level, message) => log.error({ from: 'better-auth' }, message) },
    plugins: [
      openSessionPlugin,
      oauthProvider({
        loginPage: '/admin/sign-in',
        consentPage: CONSENT_PATH,
        scopes: ['read', 'write', 'offline_access'],
        resources: endpoints.map((endpoint) => endpointUrl(publicUrl.origin, endpoint)),
        enforcePerClientResources: false,
        grantTypes: ['authorization_code', 'refresh_token'],
        // A JWT could not be revoked.
        disableJwtPlugin: true,
        storeTokens: { hash: async (token) => sha256(token) },
        refreshTokenExpiresIn: REFRESH_DAYS * DAY_SECONDS,
        // An app that lost the answer, or runs twice, may repeat a refresh without being taken for a thief.
        refreshTokenReuseInterval: 30,
        allowDynamicClientRegistration: true,
        allowUnauthenticatedClientRegistration: true,
        clientRegistrationDefaultApplicationType: 'infer',
        postLogin: {
          page: CONSENT_PATH,
          shouldRedirect: () => false,
          consentReferenceId: () => tokenBeingGranted.getStore()?.toString(),
        },
      }),
      // Its fetcher takes only HTTPS to public addresses, connects to the one that it checked, and follows no redirect.
      cimd({ fetchClientMetadataResource, metadataProfile: 'mcp-2026-07-28' }),
    ],
  });
  await auth.$context;
  return auth;
}
