import {
  bearerAuthChallengeResponse,
  createMcpHandler,
  isJSONRPCRequest,
  OAuthError,
  OAuthErrorCode,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { LRUCache } from 'lru-cache';
import { type Log, reportUnexpected } from '../base/log.ts';
import { sha256 } from '../base/secrets.ts';
import { addressOf } from './address.ts';
import { type Caller, type ServerDefinition, scopeAllows } from './definitions.ts';
import { parseMessage } from './json-message.ts';
import { isOwnHost, isOwnOrigin } from './origin.ts';
import { createRateLimit } from './rate-limit.ts';
import { serverFactory } from './server.ts';

const MAX_REQUEST_MB = 16;
const RECENTLY_WORKED_MS = 60 * 60_000;
const STREAM_CHECK_MS = 2000;
const REFUSED_BY_SERVER = -32000;

/** How a web server is reached, and how much it takes from one sender. */
export interface WebOptions {
  publicUrl: URL;
  /** Requests a minute for each token, and for each address without a valid one. */
  rateLimit: number;
  trustedHops: number;
  log: Log;
}

export interface HttpOptions<Context> extends WebOptions {
  /** Looks the token up on every request, so that revoking one takes effect at once. */
  authenticate(token: string): Promise<Caller<Context> | undefined>;
  /** Where a refused client learns how to sign in with OAuth. */
  resourceMetadataUrl?: string;
  /** Is given a function to call with the URIs of resources that have changed. */
  watchResources?(changed: (uris: string[]) => void): void;
  /** Ends the streams that would otherwise stay open for good. */
  closing?: AbortSignal;
}

type Env<Context> = { Variables: { caller: Caller<Context> } };

/** The Streamable HTTP endpoint for both eras, behind its gate. Mount it at the endpoint's path. */
export function createHttpEndpoint<Context>(
  definition: ServerDefinition<Context>,
  options: HttpOptions<Context>,
): Hono<Env<Context>> {
  const { log, publicUrl, resourceMetadataUrl } = options;
  const createServer = serverFactory(definition);
  const sdk = createMcpHandler(
    ({ authInfo, era }) => {
      const server = createServer({ caller: authInfo?.extra?.caller as Caller<Context>, admit: async () => {}, log });
      // The old era would need a session to be told.
      if (options.watchResources && era === 'modern')
        server.registerCapabilities({ resources: { subscribe: true, listChanged: true } });
      return server;
    },
    { onerror: (error) => log.warn({ reason: error.message }, 'MCP request not served') },
  );
  options.watchResources?.((uris) => {
    for (const uri of uris) sdk.notify.resourceUpdated(uri);
    sdk.notify.resourcesChanged();
  });

  const app = new Hono<Env<Context>>();
  app.onError((error) =>
    error instanceof ProtocolError
      ? rpcError(400, error.message, error.code)
      : rpcError(500, reportUnexpected(log, error), ProtocolErrorCode.InternalError),
  );
  app.all(
    '/',
    async (c, next) => {
      if (!isOwnHost(c, publicUrl)) return rpcError(403, `Foreign Host. This server is at ${publicUrl.origin}.`);
      if (c.req.header('origin') !== undefined && !isOwnOrigin(c, publicUrl)) return rpcError(403, 'Foreign Origin.');
      await next();
    },
    admitCaller(options),
    bodyLimit({
      maxSize: MAX_REQUEST_MB * 2 ** 20,
      onError: () => rpcError(413, `A request may be at most ${MAX_REQUEST_MB} MB.`),
    }),
    async (c) => {
      const { caller } = c.var;
      const parsedBody = c.req.method === 'POST' ? parseMessage(await c.req.arrayBuffer()) : undefined;
      if (caller.scope === 'read' && isJSONRPCRequest(parsedBody) && parsedBody.method === 'tools/call') {
        const tool = definition.tools.find(({ name }) => name === parsedBody.params?.name);
        if (tool && !scopeAllows(caller.scope, tool)) {
          const error = new OAuthError(OAuthErrorCode.InsufficientScope, `${tool.name} needs the write scope.`);
          return bearerAuthChallengeResponse(error, { requiredScopes: ['write'], resourceMetadataUrl });
        }
      }
      const authInfo = { token: '', clientId: caller.key, scopes: [caller.scope], extra: { caller } };
      const isStream = isJSONRPCRequest(parsedBody) && parsedBody.method === 'subscriptions/listen';
      return sdk.fetch(isStream ? whileAuthorized(c.req.raw, options) : c.req.raw, { authInfo, parsedBody });
    },
  );
  return app;
}

/** The address's limit, the token, then the token's limit: all before the body is read. */
function admitCaller<Context>({
  authenticate,
  rateLimit,
  trustedHops,
  resourceMetadataUrl,
}: HttpOptions<Context>): MiddlewareHandler<Env<Context>> {
  const addressLimit = createRateLimit(rateLimit);
  const callerLimit = createRateLimit(rateLimit);
  // Offices and hosted apps share addresses, so a guesser next door must not lock out a working token.
  const recentlyWorked = new LRUCache<string, true>({ max: 10_000, ttl: RECENTLY_WORKED_MS });

  return async (c, next) => {
    const token = tokenOf(c.req.raw);
    const fingerprint = sha256(token ?? '');
    const address = recentlyWorked.has(fingerprint) ? undefined : addressOf(c, trustedHops);
    const addressWait = address && (await addressLimit.take(address));
    if (addressWait) return tooMany(`${rateLimit} requests a minute without a valid token`, addressWait);

    const caller = token && (await authenticate(token));
    if (!caller) {
      recentlyWorked.delete(fingerprint);
      const reason = token
        ? 'The token is unknown, expired or revoked.'
        : 'Send a token as Authorization: Bearer TOKEN.';
      return bearerAuthChallengeResponse(new OAuthError(OAuthErrorCode.InvalidToken, reason), {
        requiredScopes: ['read', 'write'],
        resourceMetadataUrl,
      });
    }
    recentlyWorked.set(fingerprint, true);
    if (address) await addressLimit.giveBack(address);

    const callerWait = await callerLimit.take(caller.key);
    if (callerWait) return tooMany(`${rateLimit} requests a minute for each token`, callerWait);
    c.set('caller', caller);
    await next();
  };
}

function tokenOf({ headers }: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
}

/** The same request, but one that ends when its token stops working: a stream makes no next request to refuse. */
function whileAuthorized<Context>(request: Request, { authenticate, closing }: HttpOptions<Context>): Request {
  const end = new AbortController();
  const check = setInterval(async () => {
    if (!(await authenticate(tokenOf(request) ?? '').catch(() => undefined))) end.abort();
  }, STREAM_CHECK_MS).unref();
  end.signal.addEventListener('abort', () => clearInterval(check));
  for (const signal of [request.signal, closing])
    signal?.addEventListener('abort', () => end.abort(), { signal: end.signal });
  const { url, method, headers } = request;
  // Set afterwards: a signal that is given to the constructor is followed only until the request is collected.
  return Object.defineProperty(new Request(url, { method, headers }), 'signal', { value: end.signal });
}

function rpcError(status: number, message: string, code: number = REFUSED_BY_SERVER): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status });
}

function tooMany(limit: string, seconds: number): Response {
  const response = rpcError(429, `The limit is ${limit}. Try again in ${seconds} s.`);
  response.headers.set('Retry-After', String(seconds));
  return response;
}
