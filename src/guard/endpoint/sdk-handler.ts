import { type AuthInfo, createMcpHandler } from '@modelcontextprotocol/server';
import type { ServerDefinition } from '../definitions.ts';
import type { Requester } from '../handlers/capability.ts';
import { serverFactory } from '../handlers/server.ts';
import { summarize } from './json-message.ts';
import { trackCancellations, withSessionId } from './legacy-cancellations.ts';
import type { EndpointOptions } from './options.ts';
import { inOnePiece, keptAlive } from './slow-answers.ts';

type Dispatched<Context> = { request: Request; message: unknown; requester: Requester<Context> };

/** Hands a request that has passed every check to the SDK, which answers it in the client's era. */
export function createSdkHandler<Context>(
  definition: ServerDefinition<Context>,
  { log, watchResources, watchTools, hasSlowTools }: EndpointOptions<Context>,
): (request: Request, message: unknown, requester: Requester<Context>) => Promise<Response> {
  const createServer = serverFactory(definition);
  const trackLegacy = hasSlowTools ? trackCancellations() : undefined;
  const sdk = createMcpHandler(
    ({ authInfo, era }) => {
      const { request, message, requester } = (authInfo as AuthInfo).extra as Dispatched<Context>;
      const server = createServer(requester);
      if (era === 'legacy') trackLegacy?.({ request, message, callerKey: requester.caller.key, server });
      // The legacy era's notifications need a session, and this endpoint keeps none.
      const canNotify = era === 'modern';
      if (canNotify && watchResources)
        server.registerCapabilities({ resources: { subscribe: true, listChanged: true } });
      if (canNotify && watchTools) server.registerCapabilities({ tools: { listChanged: true } });
      return server;
    },
    { onerror: (error) => log.warn({ reason: error.message }, 'MCP request not served') },
  );
  watchResources?.((uris) => {
    for (const uri of uris) sdk.notify.resourceUpdated(uri);
    sdk.notify.resourcesChanged();
  });

  watchTools?.(() => sdk.notify.toolsChanged());

  return (request, message, requester) => {
    const { key, scope } = requester.caller;
    // `authInfo` is what the SDK passes from a request to the factory. It has no use for the token itself.
    const authInfo = { token: '', clientId: key, scopes: [scope], extra: { request, message, requester } };
    const response = sdk.fetch(request, { authInfo, parsedBody: message });
    if (!hasSlowTools) return response;
    const { method, wantsProgress } = summarize(message);
    if (method === 'initialize') return response.then(withSessionId);
    if (method !== 'tools/call') return response;
    return keptAlive(wantsProgress ? response : response.then(inOnePiece));
  };
}
