import type {
  OAuthClientInformationMixed,
  OAuthClientProvider,
  OAuthDiscoveryState,
  OAuthTokens,
} from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { Failure } from '../failures/failure.ts';
import type { OAuthStore, RedirectListener } from './options.ts';
import { isWithinScopes, requireGrantWithinScopes } from './scopes.ts';

export interface Flow {
  listener: RedirectListener;
  discovery: OAuthDiscoveryState;
  onRedirect(url: URL): void;
}

/** Connects one run of the SDK's OAuth flow to the store. */
export function createProvider(config: ServerConfig, store: OAuthStore, flow: Flow): OAuthClientProvider {
  const { redirectUrl, state } = flow.listener;
  const resource = config.target;
  const { clientId, clientSecret, clientMetadataUrl, scopes } = config.oauth ?? {};
  let page: URL | undefined;
  let verifier = '';
  let lastIssuer: string | undefined;

  /** A server may start to name another issuer, which must not get the first one's tokens. */
  async function tokensFrom(issuer: string | undefined): Promise<OAuthTokens | undefined> {
    const saved = await store.getTokens(resource);
    if (!saved || !isWithinScopes(config, saved.tokens)) return undefined;
    return issuer === undefined || saved.issuer === issuer ? saved.tokens : undefined;
  }

  /** Its secret goes only to the issuer that it was first used with. */
  async function configuredClient(
    issuer: string,
    id: string,
  ): Promise<OAuthClientInformationMixed & { issuer: string }> {
    const boundIssuer = await store.bindConfiguredClient(resource, id, issuer);
    if (boundIssuer !== issuer) {
      const fix = `If that is right, register a client there, and run ringi logout ${config.name}.`;
      throw new Failure('auth', `The server now signs in at ${issuer}, but its client belongs to ${boundIssuer}.`, fix);
    }
    return { client_id: id, client_secret: clientSecret, issuer };
  }

  /** A client that was registered for another redirect URL can still refresh, but can't start a sign-in. */
  async function registeredClient(issuer: string): Promise<OAuthClientInformationMixed | undefined> {
    const client = await store.getRegistration(issuer);
    if (!client) return undefined;
    const redirects = 'redirect_uris' in client ? client.redirect_uris : [];
    const allowsRedirect = !redirects.length || redirects.includes(redirectUrl);
    return allowsRedirect || (await tokensFrom(issuer))?.refresh_token ? client : undefined;
  }

  return {
    // By default the SDK prints to the console, and would print a server's text unescaped.
    sdkLogger: {},
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: {
      client_name: 'Ringi',
      redirect_uris: [redirectUrl],
      // The SDK registers these anyway. Where they are named, it also adds offline_access to the scope.
      grant_types: scopes ? undefined : ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: clientSecret ? undefined : 'none',
    },
    state: () => state,
    clientInformation(context) {
      if (!context) return undefined;
      lastIssuer = context.issuer;
      return clientId ? configuredClient(context.issuer, clientId) : registeredClient(context.issuer);
    },
    async saveClientInformation(client, context) {
      if (context) await store.saveRegistration(context.issuer, client);
    },
    tokens: (context) => tokensFrom(context?.issuer),
    async saveTokens(issued, context) {
      if (!context) return;
      // A response without a scope grants what was asked for, or on a refresh what was granted before.
      const unchanged = page ? page.searchParams.get('scope') : (await tokensFrom(context.issuer))?.scope;
      const tokens = { ...issued, scope: issued.scope || unchanged || undefined };
      requireGrantWithinScopes(config, tokens);
      await store.saveTokens(resource, { issuer: context.issuer, tokens });
    },
    async invalidateCredentials(what) {
      if (what === 'all' || what === 'tokens') await store.deleteTokens(resource);
      if (lastIssuer && (what === 'all' || what === 'client')) await store.deleteRegistration(lastIssuer);
    },
    discoveryState: () => flow.discovery,
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization(url) {
      page = url;
      flow.onRedirect(url);
    },
  };
}
