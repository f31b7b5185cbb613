import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  InsufficientScopeError,
  type OAuthTokens,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import pLimit from 'p-limit';
import { httpFetch } from '../../base/http/fetch.ts';
import { isLoopbackHost, proxyErrorOf } from '../../base/http/proxy.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { systemErrorOf } from '../failures/explanation.ts';
import { Failure } from '../failures/failure.ts';
import { FOR_BARE_URL } from '../failures/fixes.ts';
import type { Repairs } from '../messages/repairs.ts';
import { SECRET_NAME } from '../secrets.ts';
import { untilAborted } from '../timing.ts';
import { discover, requirePkce } from './discovery.ts';
import { documentFetch, GRANTS } from './documents.ts';
import type { OAuthOptions, RedirectListener } from './options.ts';
import { createProvider } from './provider.ts';
import { isWithinScopes, requireStepUpWithinScopes } from './scopes.ts';

const SIGN_IN_MINUTES = 5;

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

/** Only a person can sign in, and none was there or agreed to. */
class NobodySignedIn extends Failure {
  constructor({ name }: ServerConfig, challenge: Challenge) {
    const need =
      challenge instanceof SignInNeeded
        ? 'a sign-in (HTTP 401)'
        : `a sign-in for the scope "${challenge.requiredScope}" (HTTP 403)`;
    super('auth', `The server needs ${need}.`, `Run ringi login ${name}, or put a token in its "headers".`);
  }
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
  readonly #repairs: Repairs;
  #scope: string | undefined;
  #lastRefused: string | undefined;

  constructor(config: ServerConfig, options: OAuthOptions, repairs: Repairs) {
    this.#config = config;
    this.#options = options;
    this.#repairs = repairs;
  }

  async token(): Promise<string | undefined> {
    return (await this.#savedTokens())?.access_token;
  }

  /** For the transport. A token may have been renewed by the time that the refusal of the old one arrives. */
  readonly fetch: FetchLike = async (url, init) => {
    const response = await httpFetch(url, init);
    if (response.status === 401 || response.status === 403)
      this.#lastRefused = new Headers(init?.headers).get('authorization')?.replace(/^Bearer /, '');
    return response;
  };

  async onUnauthorized({ response }: { response: Response }): Promise<void> {
    await response.body?.cancel();
    throw new SignInNeeded(response);
  }

  /** Gets a token that answers the challenge: by a refresh if that will do, and otherwise through the browser. */
  authorize(challenge: Challenge, signal: AbortSignal): Promise<void> {
    const refusedToken = this.#lastRefused;
    return oneAtATime(async () => {
      if (challenge instanceof InsufficientScopeError) requireStepUpWithinScopes(this.#config, challenge.requiredScope);
      const unlock = (await this.#options.store.lockTokens?.(this.#config.target, signal)) ?? (() => {});
      let listener: RedirectListener | undefined;
      try {
        const saved = await this.#savedTokens();
        // A parallel call, or another Ringi, has renewed it. A second refresh could get the whole grant revoked.
        if (saved && saved.access_token !== refusedToken) return;
        if (!this.#options.openSignInPage && !saved?.refresh_token) throw new NobodySignedIn(this.#config, challenge);
        listener = await this.#options.listenForRedirect(this.#config);
        await this.#runFlow(challenge, listener, signal, unlock);
      } catch (error) {
        if (signal.aborted) throw error;
        const failure = error instanceof Failure ? error : signInFailure(error);
        throw this.#config.isBareUrl ? forBareUrl(failure) : failure;
      } finally {
        listener?.close();
        unlock();
      }
    });
  }

  async #savedTokens(): Promise<OAuthTokens | undefined> {
    const tokens = (await this.#options.store.getTokens(this.#config.target))?.tokens;
    return tokens && isWithinScopes(this.#config, tokens) ? tokens : undefined;
  }

  async #runFlow(
    challenge: Challenge,
    listener: RedirectListener,
    signal: AbortSignal,
    unlock: () => void,
  ): Promise<void> {
    const { target, oauth } = this.#config;
    const saved = await this.#savedTokens();
    // A refresh can't add a scope, so that needs a new sign-in.
    const needsWiderScope = challenge instanceof InsufficientScopeError;
    this.#scope =
      oauth?.scopes?.join(' ') ??
      computeScopeUnion(this.#scope, needsWiderScope ? saved?.scope : undefined, challenge.requiredScope);
    const discovery = await discover(target, challenge.resourceMetadataUrl, this.#repairs);
    // Given no scope, the SDK asks for all that the server lists.
    if (oauth?.scopes) delete discovery.resourceMetadata?.scopes_supported;
    // Before a client is registered for nothing. A refresh uses no code, and so needs no PKCE.
    if (needsWiderScope || !saved?.refresh_token) requirePkce(discovery);

    let page: URL | undefined;
    const onRedirect = (url: URL): void => {
      page = url;
    };
    const provider = createProvider(this.#config, this.#options.store, { listener, discovery, onRedirect });
    let fetchError: unknown;
    const fetchGrant = documentFetch(GRANTS, this.#repairs);
    const fetchFn: FetchLike = (url, init) =>
      fetchGrant(url, init).catch((error) => {
        // The SDK also looks again for metadata that was not found, and may fail at that.
        if (init?.method === 'POST') fetchError = error;
        throw error;
      });
    const options = { serverUrl: target, scope: this.#scope, fetchFn };
    if ((await auth(provider, { ...options, forceReauthorization: needsWiderScope })) === 'AUTHORIZED' || !page) return;
    // No other process should wait for a person's browser.
    unlock();
    // The SDK hides why a refresh failed, and a new sign-in would fail in the same way.
    if (fetchError) throw fetchError;
    requirePkce(discovery);
    if (!isWebPage(page)) throw new Error(`its sign-in page is not a web address (${page.protocol})`);
    if (page.protocol === 'http:' && !isLoopbackHost(page.hostname))
      throw new Error(`its sign-in page at ${page.host} is not on HTTPS`);
    if (!(await this.#options.openSignInPage?.(page, signal))) throw new NobodySignedIn(this.#config, challenge);

    const timeout = AbortSignal.timeout(SIGN_IN_MINUTES * 60_000);
    const query = await untilAborted(listener.query, timeout, signal);
    const iss = query.get('iss') ?? undefined;
    const authorizationCode = query.get('code');
    if (authorizationCode) return void (await auth(provider, { ...options, authorizationCode, iss }));
    // An error from another issuer may be an attacker's text, so the issuer is checked before it is shown.
    const metadata = discovery.authorizationServerMetadata;
    const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
    throw new Error(query.get('error_description') ?? query.get('error') ?? 'the browser came back with no code');
  }
}

function signInFailure(error: unknown): Failure {
  const proxyError = proxyErrorOf(error);
  if (proxyError) return new Failure('connect', proxyError.message, proxyError.fix);
  // For a web page in place of an OAuth error, the SDK starts with its parser's complaint.
  const reason = (error as Error).message.replace(/Invalid OAuth error response: .*?Raw body: /s, '');
  const code = error instanceof TypeError ? systemErrorOf(error)?.code : undefined;
  return new Failure(
    'auth',
    `The sign-in failed: ${code ? `its server can't be reached (${code}).` : shorten(oneLine(reason), 400)}`,
    'If the server takes a token or a registered client, give "headers" or "oauth" in its entry.',
  );
}

function forBareUrl(failure: Failure): Failure {
  const { layer, message } = failure.finding;
  if (layer !== 'auth') return failure;
  const fix = failure instanceof NobodySignedIn ? FOR_BARE_URL.beforeSignIn : FOR_BARE_URL.afterFailedSignIn;
  return new Failure(layer, message, fix);
}

/** Opening a URL of any other scheme can start a program. */
export function isWebPage({ protocol }: URL): boolean {
  return protocol === 'https:' || protocol === 'http:';
}
