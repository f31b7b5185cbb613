import { createMcpHandler } from '@modelcontextprotocol/server';
import type { ServerDefinition } from '../definitions.ts';
import type { Requester } from '../handlers/capability.ts';
import { serverFactory } from '../handlers/server.ts';
import type { EndpointOptions } from './options.ts';

/** Hands a request that has passed every check to the SDK, which answers it in the client's era. */
export function createSdkHandler<Context>(
  definition: ServerDefinition<Context>,
  { log, watchResources }: EndpointOptions<Context>,
): (request: Request, message: unknown, requester: Requester<Context>) => Promise<Response> {
  const createServer = serverFactory(definition);
  const sdk = createMcpHandler(
    ({ authInfo, era }) => {
      const server = createServer(authInfo?.extra?.requester as Requester<Context>);
      // The legacy era's notifications need a session, and this endpoint keeps none.
      const canNotify = watchResources !== undefined && era === 'modern';
      if (canNotify) server.registerCapabilities({ resources: { subscribe: true, listChanged: true } });
      return server;
    },
    { onerror: (error) => log.warn({ reason: error.message }, 'MCP request not served') },
  );
  watchResources?.((uris) => {
    for (const uri of uris) sdk.notify.resourceUpdated(uri);
    sdk.notify.resourcesChanged();
  });

  return (request, message, requester) => {
    const { key, scope } = requester.caller;
    // `authInfo` is what the SDK passes from a request to the factory. It has no use for the token itself.
    const authInfo = { token: '', clientId: key, scopes: [scope], extra: { requester } };
    return sdk.fetch(request, { authInfo, parsedBody: message });
  };
}
