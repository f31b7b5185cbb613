import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  InsufficientScopeError,
  type OAuthTokens,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import pLimit from 'p-limit';
import { httpFetch } from '../../base/http/fetch.ts';
import { isLoopbackHost } from '../../base/http/proxy.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { Failure } from '../failures/failure.ts';
import { SECRET_NAME } from '../secrets.ts';
import { untilAborted } from '../timing.ts';
import type { OAuthOptions, RedirectListener } from './options.ts';
import { createProvider } from './provider.ts';

const SIGN_IN_MINUTES = 5;
const REQUEST_TIMEOUT_MS = 30_000;

/** A 401. It is thrown out of the transport, so that signing in doesn't count towards a request's timeout. */
export class SignInNeeded extends Error {
  readonly requiredScope: string | undefined;
  readonly resourceMetadataUrl: URL | undefined;

  constructor(response: Response) {
    super('The server needs a sign-in');
    ({ scope: this.requiredScope, resourceMetadataUrl: this.resourceMetadataUrl } =
      extractWWWAuthenticateParams(response));
  }
}

export type Challenge = SignInNeeded | InsufficientScopeError;

export function isChallenge(error: unknown): error is Challenge {
  return error instanceof SignInNeeded || error instanceof InsufficientScopeError;
}

/** An entry with a credential in its headers uses OAuth only if it also has `oauth` settings. */
export function usesOAuth({ transport, headers, oauth }: ServerConfig): boolean {
  return transport !== 'stdio' && (oauth !== undefined || !Object.keys(headers).some((name) => SECRET_NAME.test(name)));
}

// Sign-ins and refreshes run one at a time, since they may share a redirect port and a person.
const oneAtATime = pLimit(1);

export class OAuthSession implements AuthProvider {
  readonly #config: ServerConfig;
  readonly #options: OAuthOptions;
  #scope: string | undefined;
  #lastSent: string | undefined;

  constructor(config: ServerConfig, options: OAuthOptions) {
    this.#config = config;
    this.#options = options;
  }

  async token(): Promise<string | undefined> {
    this.#lastSent = (await this.#savedTokens())?.access_token;
    return this.#lastSent;
  }

  async onUnauthorized({ response }: { response: Response }): Promise<void> {
    await response.body?.cancel();
    throw new SignInNeeded(response);
  }

  /** Gets a token that answers the challenge: by a refresh if that will do, and otherwise through the browser. */
  authorize(challenge: Challenge, signal: AbortSignal): Promise<void> {
    const refusedToken = this.#lastSent;
    return oneAtATime(async () => {
      const saved = await this.#savedTokens();
      // A parallel call, or another Ringi, has renewed it. A second refresh could get the whole grant revoked.
      if (saved && saved.access_token !== refusedToken) return;
      if (!this.#options.openSignInPage && !saved?.refresh_token) throw this.#needsUser(challenge);
      let listener: RedirectListener | undefined;
      try {
        listener = await this.#options.listenForRedirect(this.#config);
        await this.#runFlow(challenge, listener, signal);
      } catch (error) {
        if (error instanceof Failure || signal.aborted) throw error;
        const message = `The sign-in failed: ${shorten(oneLine((error as Error).message), 400)}`;
        throw new Failure(
          'auth',
          message,
          'If the server takes a token or a registered client, give "headers" or "oauth" in its entry.',
        );
      } finally {
        listener?.close();
      }
    });
  }

  #needsUser(challenge: Challenge): Failure {
    const need =
      challenge instanceof SignInNeeded
        ? 'a sign-in (HTTP 401)'
        : `a sign-in for the scope "${challenge.requiredScope}" (HTTP 403)`;
    return new Failure(
      'auth',
      `The server needs ${need}.`,
      `Run ringi login ${this.#config.name}, or put a token in its "headers".`,
    );
  }

  async #savedTokens(): Promise<OAuthTokens | undefined> {
    return (await this.#options.store.getTokens(this.#config.target))?.tokens;
  }

  async #runFlow(challenge: Challenge, listener: RedirectListener, signal: AbortSignal): Promise<void> {
    const needsWiderScope = challenge instanceof InsufficientScopeError;
    this.#scope = computeScopeUnion(
      this.#scope,
      needsWiderScope ? (await this.#savedTokens())?.scope : undefined,
      challenge.requiredScope,
    );
    let page: URL | undefined;
    const provider = createProvider(this.#config, this.#options.store, listener, (url) => {
      page = url;
    });
    const options = {
      serverUrl: this.#config.target,
      resourceMetadataUrl: challenge.resourceMetadataUrl,
      scope: this.#scope,
      // Not the transport's fetch, which would send the entry's headers to the authorization server.
      fetchFn: (url: string | URL, init?: RequestInit) =>
        httpFetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    };
    // A refresh can't add a scope, so that needs a new sign-in.
    if ((await auth(provider, { ...options, forceReauthorization: needsWiderScope })) === 'AUTHORIZED' || !page) return;
    if (!isWebPage(page)) throw new Error(`its sign-in page is not a web address (${page.protocol})`);
    if (page.protocol === 'http:' && !isLoopbackHost(page.hostname))
      throw new Error(`its sign-in page at ${page.host} is not on HTTPS`);
    if (!(await this.#options.openSignInPage?.(page, signal))) throw this.#needsUser(challenge);

    const timeout = AbortSignal.timeout(SIGN_IN_MINUTES * 60_000);
    const query = await untilAborted(listener.query, timeout, signal);
    const iss = query.get('iss') ?? undefined;
    const authorizationCode = query.get('code');
    if (authorizationCode) return void (await auth(provider, { ...options, authorizationCode, iss }));
    // An error from another issuer may be an attacker's text, so the issuer is checked before it is shown.
    const metadata = (await provider.discoveryState?.())?.authorizationServerMetadata;
    const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
    throw new Error(query.get('error_description') ?? query.get('error') ?? 'the browser came back with no code');
  }
}

/** Opening a URL of any other scheme can start a program. */
export function isWebPage({ protocol }: URL): boolean {
  return protocol === 'https:' || protocol === 'http:';
}
