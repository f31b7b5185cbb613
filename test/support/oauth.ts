import { createHash } from 'node:crypto';
import { expect } from 'vitest';

export const CALLBACK = 'http://127.0.0.1:9/callback';
const VERIFIER = 'v'.repeat(43);

export function register({ origin }, metadata) {
  return fetch(`${origin}/oauth2/register`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      client_name: 'Notes',
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: 'none',
      ...metadata,
    }),
  });
}

const withoutUndefined = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

/** An app's steps, one at a time, with a signed-in admin to answer it. */
export async function oauthApp(site, clientId) {
  const client_id = clientId ?? (await (await register(site)).json()).client_id;
  const admin = await site.signIn();
  const resource = `${site.publicOrigin}/api/mcp`;
  const self = {
    admin,
    client_id,
    url: (query) =>
      `/admin/authorize?${withoutUndefined({
        client_id,
        response_type: 'code',
        redirect_uri: CALLBACK,
        code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
        code_challenge_method: 'S256',
        state: 's',
        resource,
        ...query,
      })}`,
    async answer(query, fields) {
      const response = await admin.post(self.url(query), { answer: 'allow', scope: 'write', ...fields });
      expect(response.status, await response.text()).toBe(303);
      return Object.fromEntries(new URL(response.headers.get('location')).searchParams);
    },
    async post(path, fields) {
      const response = await fetch(site.origin + path, {
        method: 'POST',
        body: withoutUndefined({ client_id, resource, ...fields }),
      });
      return JSON.parse((await response.text()) || '{}');
    },
    exchangeFields: ({ code }) => ({
      grant_type: 'authorization_code',
      code,
      code_verifier: VERIFIER,
      redirect_uri: CALLBACK,
    }),
    exchange: (answer, fields) => self.post('/oauth2/token', { ...self.exchangeFields(answer), ...fields }),
    refresh: ({ refresh_token }, fields) =>
      self.post('/oauth2/token', { grant_type: 'refresh_token', refresh_token, ...fields }),
    connect: async (query, fields) => self.exchange(await self.answer(query, fields)),
  };
  return self;
}

/** For the SDK's client. It keeps all that it is given in `kept`, and the page to visit as `kept.visit`. */
export function inMemoryAuthProvider(kept, redirectUrl) {
  const keeper = (name) => (value) => void Object.assign(kept, { [name]: value });
  return {
    redirectUrl,
    clientMetadata: { client_name: 'SDK', redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: keeper('client'),
    tokens: () => kept.tokens,
    saveTokens: keeper('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keeper('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keeper('discovery'),
    redirectToAuthorization: keeper('visit'),
    invalidateCredentials: () => keeper('tokens')(undefined),
  };
}
