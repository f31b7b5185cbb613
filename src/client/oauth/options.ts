import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';

export interface IssuedTokens {
  issuer: string;
  tokens: OAuthTokens;
}

/** Keeps sign-ins between runs. A `resource` is an MCP server's URL, and an `issuer` is an authorization server's. */
export interface OAuthStore {
  /** A resource has one set of tokens at most, so saving replaces those from any issuer. */
  getTokens(resource: string): Promise<IssuedTokens | undefined>;
  saveTokens(resource: string, tokens: IssuedTokens): Promise<void>;
  deleteTokens(resource: string): Promise<void>;
  /** Waits until no other process is renewing these tokens, and keeps the others waiting until the result is called. */
  lockTokens?(resource: string, signal: AbortSignal): Promise<() => void>;

  /** The client that Ringi registered for itself at this issuer. */
  getRegistration(issuer: string): Promise<OAuthClientInformationMixed | undefined>;
  saveRegistration(issuer: string, client: OAuthClientInformationMixed): Promise<void>;
  deleteRegistration(issuer: string): Promise<void>;

  /** Returns the issuer that a client from a config file was first used with. On first use, saves this one. */
  bindConfiguredClient(resource: string, clientId: string, issuer: string): Promise<string>;
}

/** Waits for the browser to come back from one sign-in. */
export interface RedirectListener {
  redirectUrl: string;
  /** An unguessable value for this sign-in. The listener must ignore a redirect that doesn't carry it. */
  state: string;
  /** The query with which the browser came back. */
  query: Promise<URLSearchParams>;
  close(): void;
}

export interface OAuthOptions {
  store: OAuthStore;
  /** Also called for a refresh, which needs the `redirectUrl` to find the client's registration. */
  listenForRedirect(config: ServerConfig): Promise<RedirectListener>;
  /** Sends a person to the page, and returns whether they agreed. Without it, saved tokens are only refreshed. */
  openSignInPage?(url: URL, signal: AbortSignal): Promise<boolean>;
}
