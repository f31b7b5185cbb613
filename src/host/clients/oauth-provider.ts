import type { OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { Failure } from '../failure.ts';
import type { Callback } from './oauth-callback.ts';
import { savedTokens, signIns } from './oauth-store.ts';

/** The storage side of one run of the SDK's OAuth flow. */
export function createProvider(
  config: ServerConfig,
  callback: Callback,
  onRedirect: (url: URL) => void,
): OAuthClientProvider {
  const resource = config.target;
  const { clientId, clientSecret, clientMetadataUrl, callbackPort } = config.oauth ?? {};
  // A fixed port means a redirect that was registered by hand, and other hosts spell that one with localhost.
  const redirectUrl = `http://${callbackPort ? 'localhost' : '127.0.0.1'}:${callback.port}/callback`;
  let discovery: OAuthDiscoveryState | undefined;
  let verifier = '';
  let lastIssuer: string | undefined;

  function configuredClient(issuer: string, client_id: string) {
    const isThis = (saved: { resource: string; clientId: string }): boolean =>
      saved.resource === resource && saved.clientId === client_id;
    const bound = signIns.read().configuredClients.find(isThis)?.issuer;
    if (!bound) signIns.update((state) => state.configuredClients.push({ issuer, resource, clientId: client_id }));
    else if (bound !== issuer) {
      const fix = `If that is right, register a client there, and run ringi logout ${config.name}.`;
      throw new Failure('auth', `The server now signs in at ${issuer}, but its client belongs to ${bound}.`, fix);
    }
    return { client_id, client_secret: clientSecret, issuer };
  }

  return {
    // By default the SDK prints to the console, with the server's own words as they came.
    sdkLogger: {},
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: {
      client_name: 'Ringi',
      application_type: 'native',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: clientSecret ? undefined : 'none',
    },
    state: () => callback.state,
    clientInformation(context) {
      if (!context) return undefined;
      const { issuer } = context;
      lastIssuer = issuer;
      if (clientId) return configuredClient(issuer, clientId);
      const client = signIns.read().registrations.find((saved) => saved.issuer === issuer)?.client;
      const fitsPort = client && (!('redirect_uris' in client) || client.redirect_uris.includes(redirectUrl));
      return fitsPort || savedTokens(resource, issuer)?.refresh_token ? client : undefined;
    },
    saveClientInformation(client, context) {
      if (!context) return;
      signIns.update((state) => {
        state.registrations = [
          ...state.registrations.filter(({ issuer }) => issuer !== context.issuer),
          { issuer: context.issuer, client },
        ];
      });
    },
    tokens: (context) => savedTokens(resource, context?.issuer),
    saveTokens(tokens, context) {
      if (!context) return;
      signIns.update((state) => {
        state.tokens = [
          ...state.tokens.filter((saved) => saved.resource !== resource),
          { issuer: context.issuer, resource, tokens },
        ];
      });
    },
    invalidateCredentials(what) {
      signIns.update((state) => {
        if (what === 'all' || what === 'tokens')
          state.tokens = state.tokens.filter((saved) => saved.resource !== resource);
        if (what === 'all' || what === 'client')
          state.registrations = state.registrations.filter(({ issuer }) => issuer !== lastIssuer);
      });
    },
    discoveryState: () => discovery,
    saveDiscoveryState(state) {
      discovery = state;
    },
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization: onRedirect,
  };
}
