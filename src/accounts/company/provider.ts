// The OpenID Connect code flow. It keeps nothing between two requests, so an outage leaves nothing to reset.

import { createHmac } from 'node:crypto';
import type { ClientAuth, Configuration, CustomFetch } from 'openid-client';
import { httpFetch } from '../../base/http/fetch.ts';
import type { Log } from '../../base/log.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Identity, identityOf, needsUserInfo } from './identity.ts';
import { refusalFor } from './provider-failures.ts';
import { type CompanySettings, isEntra, isGoogle } from './settings.ts';

const TIMEOUT_SECONDS = 10;

export interface Attempt {
  /** A random secret that only the browser keeps. The state, the nonce and PKCE's verifier are derived from it. */
  key: string;
  redirectUri: string;
}

function derive(key: string, purpose: 'state' | 'nonce' | 'verifier'): string {
  return createHmac('sha256', key).update(purpose).digest('base64url');
}

export function stateOf(key: string): string {
  return derive(key, 'state');
}

/** HTTP Basic is the method that every provider must take, unless it lists only the other one. */
function sendSecret({ clientId, clientSecret }: CompanySettings): ClientAuth {
  return ({ token_endpoint_auth_methods_supported: methods = [] }, _client, body, headers) => {
    if (methods.includes('client_secret_post') && !methods.includes('client_secret_basic')) {
      body.set('client_id', clientId);
      body.set('client_secret', clientSecret);
      return;
    }
    // The library's own also escapes "-", "_" and ".", which not every provider undoes.
    headers.set('authorization', `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(':'))}`);
  };
}

async function discover(settings: CompanySettings): Promise<Configuration> {
  const { discovery, customFetch, allowInsecureRequests, enableNonRepudiationChecks } = await import('openid-client');
  // The settings allow plain HTTP only on loopback.
  const transport = settings.issuer.protocol === 'http:' ? [allowInsecureRequests] : [];
  return discovery(settings.issuer, settings.clientId, undefined, sendSecret(settings), {
    timeout: TIMEOUT_SECONDS,
    // The library keeps it for the requests that follow discovery.
    [customFetch]: httpFetch as CustomFetch,
    // Without it, the library trusts the connection and does not check the ID token's signature.
    execute: [...transport, enableNonRepudiationChecks],
  });
}

/** Google has no `login`, and `select_account` is not one that every provider has. */
function promptForAnotherAccount(issuer: URL): string {
  return isGoogle(issuer) || isEntra(issuer) ? 'select_account' : 'login';
}

/** Asks the provider each time, so that one that is down gives our message and not the browser's error page. */
export async function authorizationUrl(
  settings: CompanySettings,
  { key, redirectUri, wantsAnotherAccount }: Attempt & { wantsAnotherAccount: boolean },
  log: Log,
): Promise<URL> {
  const { buildAuthorizationUrl, calculatePKCECodeChallenge } = await import('openid-client');
  try {
    return buildAuthorizationUrl(await discover(settings), {
      redirect_uri: redirectUri,
      scope: 'openid email profile',
      state: stateOf(key),
      nonce: derive(key, 'nonce'),
      code_challenge: await calculatePKCECodeChallenge(derive(key, 'verifier')),
      code_challenge_method: 'S256',
      ...(wantsAnotherAccount && { prompt: promptForAnotherAccount(settings.issuer) }),
    });
  } catch (error) {
    throw refusalFor(error, settings, log);
  }
}

/** Exchanges the code that the browser has brought back. The provider's tokens are used here and then dropped. */
export async function identify(
  settings: CompanySettings,
  { key, redirectUri }: Attempt,
  answer: URLSearchParams,
  log: Log,
): Promise<Identity> {
  if (answer.get('error') === 'access_denied') throw new Refusal('company.cancelled', {}, 'forbidden');
  const { authorizationCodeGrant, fetchUserInfo } = await import('openid-client');
  try {
    const provider = await discover(settings);
    const tokens = await authorizationCodeGrant(provider, new URL(`${redirectUri}?${answer}`), {
      expectedState: stateOf(key),
      expectedNonce: derive(key, 'nonce'),
      pkceCodeVerifier: derive(key, 'verifier'),
    });
    const idToken = tokens.claims();
    if (!idToken?.sub) throw new Error('The ID token names no subject');
    const asksUserInfo = needsUserInfo(idToken) && provider.serverMetadata().userinfo_endpoint;
    const userInfo = asksUserInfo ? await fetchUserInfo(provider, tokens.access_token, idToken.sub) : undefined;
    return await identityOf(settings, idToken, userInfo);
  } catch (error) {
    throw error instanceof Refusal ? error : refusalFor(error, settings, log);
  }
}
