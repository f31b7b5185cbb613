import type { HttpBindings } from '@hono/node-server';
import {
  bearerAuthChallengeResponse,
  createMcpHandler,
  OAuthError,
  OAuthErrorCode,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { Hono, type Context as RequestContext } from 'hono';
import { reportUnexpected, statusOfUnexpected } from '../base/log.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import { createAdmission, rpcError, tokenOf, tooMany } from './admission.ts';
import { type ServerDefinition, scopeAllows } from './definitions.ts';
import type { Exchange } from './feature.ts';
import type { HttpOptions } from './http-options.ts';
import { callOf, parseMessage } from './json-message.ts';
import { answerInJson, isOldEra } from './old-era.ts';
import { createOpenLimit } from './open-requests.ts';
import { isOwnHost, isOwnOrigin } from './origin.ts';
import { earlierAnswersSent } from './pipelining.ts';
import { readBody } from './request-body.ts';
import { logOf, noteOf } from './request-log.ts';
import { serverFactory } from './server.ts';

const MB = 2 ** 20;
const MAX_REQUEST_MB = 16;
/** For each token. */
const AT_ONCE = { requests: 200, megabytes: 64, unreadMegabytes: 32, streams: 50 };
const STREAM_CHECK_MS = 2000;

type Env = { Bindings: HttpBindings };

/** The Streamable HTTP endpoint for both eras, behind its gate. Mount it at the endpoint's path. */
export function createHttpEndpoint<Context>(
  definition: ServerDefinition<Context>,
  options: HttpOptions<Context>,
): Hono<Env> {
  const { log, publicUrl, resourceMetadataUrl } = options;
  const createServer = serverFactory(definition);
  const sdk = createMcpHandler(
    ({ authInfo, era }) => {
      const server = createServer(authInfo?.extra?.exchange as Exchange<Context>);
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
  const admit = createAdmission(options);
  const holdRequest = createOpenLimit(AT_ONCE.requests);
  const holdBytes = createOpenLimit(AT_ONCE.megabytes * MB);
  const holdUnread = createOpenLimit(AT_ONCE.unreadMegabytes * MB);
  const holdStream = createOpenLimit(AT_ONCE.streams);

  const app = new Hono<Env>();
  app.onError((error, c) =>
    error instanceof ProtocolError
      ? rpcError(400, error.message, error.code)
      : rpcError(statusOfUnexpected(error), reportUnexpected(logOf(c, log), error), ProtocolErrorCode.InternalError),
  );
  app.all('/', async (c) => {
    await earlierAnswersSent(c);
    if (!isOwnHost(c, publicUrl)) return rpcError(403, `Foreign Host. This server is at ${publicUrl.origin}.`);
    if (c.req.header('origin') !== undefined && !isOwnOrigin(c, publicUrl)) return rpcError(403, 'Foreign Origin.');
    const caller = await admit(c);
    if (!('key' in caller)) return caller;
    noteOf(c).caller = caller.key;
    if (!holdRequest(c, caller.key)) return tooMany(`${AT_ONCE.requests} open requests for each token`, 1);
    const body = await readBody(c.env.incoming, (by, to) => {
      if (to > MAX_REQUEST_MB * MB) return rpcError(413, `A request may be at most ${MAX_REQUEST_MB} MB.`);
      return holdBytes(c, caller.key, by) ? undefined : tooMany(`${AT_ONCE.megabytes} MB under way for each token`, 1);
    });
    if (!Buffer.isBuffer(body)) return body;

    const parsedBody = c.req.method === 'POST' ? parseMessage(body) : undefined;
    const { method, name: toolName } = callOf(parsedBody);
    const tool = method === 'tools/call' ? definition.tools.find(({ name }) => name === toolName) : undefined;
    noteOf(c).call = tool?.name ?? method?.slice(0, 40);
    if (tool && !scopeAllows(caller.scope, tool)) {
      const error = new OAuthError(OAuthErrorCode.InsufficientScope, `${tool.name} needs the write scope.`);
      return bearerAuthChallengeResponse(error, { requiredScopes: ['write'], resourceMetadataUrl });
    }
    const isStream = method === 'subscriptions/listen';
    if (isStream && options.closing?.aborted) return rpcError(503, 'The server is stopping.');
    if (isStream && !holdStream(c, caller.key)) return tooMany(`${AT_ONCE.streams} open streams for each token`, 60);
    const exchange: Exchange<Context> = {
      caller,
      admit: async () => {},
      holdAnswer(bytes) {
        if (holdUnread(c, caller.key, bytes)) return;
        throw new EnglishRefusal(
          `The limit is ${AT_ONCE.unreadMegabytes} MB of unread answers for each token. Read the earlier ones, and ask again.`,
          'too_large',
        );
      },
      report: (error) => reportUnexpected(logOf(c, log), error),
    };
    const authInfo = { token: '', clientId: caller.key, scopes: [caller.scope], extra: { exchange } };
    if (tool && !tool.isSlow && (await isOldEra(c.req.raw, parsedBody)))
      return answerInJson(createServer(exchange), c.req.raw, parsedBody);
    return sdk.fetch(isStream ? whileAuthorized(c, options) : c.req.raw, { authInfo, parsedBody });
  });
  return app;
}

/** The same request, but one that ends when its token stops working: a stream makes no next request to refuse. */
function whileAuthorized<Context>(c: RequestContext<Env>, { authenticate, closing }: HttpOptions<Context>): Request {
  const end = new AbortController();
  const check = setInterval(async () => {
    // A failed check proves nothing, and the stream tells of changes again when the database is back.
    if (!(await authenticate(tokenOf(c) ?? '').catch(() => true))) end.abort();
  }, STREAM_CHECK_MS).unref();
  end.signal.addEventListener('abort', () => clearInterval(check));
  // The request's own signal is not aborted when an answer ends in good order, as a refusal does.
  c.env.outgoing.once('close', () => end.abort());
  closing?.addEventListener('abort', () => end.abort(), { signal: end.signal });
  const { url, method, headers } = c.req.raw;
  // Set afterwards: a signal that is given to the constructor is followed only until the request is collected.
  return Object.defineProperty(new Request(url, { method, headers }), 'signal', { value: end.signal });
}
