import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { reportUnexpected, statusOfUnexpected } from '../../base/log.ts';
import type { ServerDefinition } from '../definitions.ts';
import type { Requester } from '../handlers/capability.ts';
import { type Connection, withoutSocket } from '../http/connection.ts';
import { logFieldsOf } from '../http/request-log.ts';
import { findTool, scopeAllows } from '../tools/source.ts';
import { createAdmission } from './admission.ts';
import { insufficientScope, rpcError } from './errors.ts';
import { parseMessage, summarize } from './json-message.ts';
import type { EndpointOptions } from './options.ts';
import { readBody } from './request-body.ts';
import { createSdkHandler } from './sdk-handler.ts';
import { whileAuthorized } from './streams.ts';
import { createTokenLimits } from './token-limits.ts';

export interface Endpoint {
  /** A server also passes what it knows about the connection. */
  (request: Request, connection?: Connection): Promise<Response>;
  /** As `fetch`, for a client in the same process. */
  (input: Request | string | URL, init?: RequestInit): Promise<Response>;
}

/** The Streamable HTTP endpoint for both eras, with its checks and limits. It answers at any path. */
export function createHttpEndpoint<Context>(
  definition: ServerDefinition<Context>,
  options: EndpointOptions<Context>,
): Endpoint {
  const admit = createAdmission(options);
  const limitsFor = createTokenLimits();
  const dispatch = createSdkHandler(definition, options);

  function report(request: Request, error: unknown): string {
    return reportUnexpected(options.log.child(logFieldsOf(request)), error);
  }

  async function checkAndDispatch(request: Request, connection: Connection): Promise<Response> {
    const admission = await admit(request, connection);
    if ('refusal' in admission) return admission.refusal;
    const { caller, token } = admission;
    logFieldsOf(request).caller = caller.key;

    const limits = limitsFor(caller.key, connection.finished);
    const tooManyOpen = limits.reserveRequest();
    if (tooManyOpen) return tooManyOpen;

    const body = await readBody(request, connection, limits);
    if ('refusal' in body) return body.refusal;
    const message = request.method === 'POST' ? parseMessage(body.bytes) : undefined;
    const { method, toolName, hasExtensions } = summarize(message);

    // One look-up serves this check and the call, so both see the same tool. If it fails, the call reports that.
    const lookUp = toolName === undefined ? undefined : findTool(definition.tools, caller, toolName);
    const tool = await lookUp?.catch(() => undefined);
    logFieldsOf(request).call = tool?.name ?? method?.slice(0, 40);
    const lacksScope = tool !== undefined && !scopeAllows(caller.scope, tool);
    if (lacksScope) return insufficientScope(tool.name, options.resourceMetadataUrl);

    const requester: Requester<Context> = {
      caller,
      bytes: body.bytes,
      isPlainCall: toolName !== undefined && !hasExtensions,
      findTool: async () => lookUp,
      reserveAnswer: limits.reserveAnswer,
      report: (error) => report(request, error),
    };
    const isStream = method === 'subscriptions/listen';
    if (!isStream) return dispatch(request, message, requester);

    if (options.closing?.aborted) return rpcError(503, 'The server is stopping.');
    const tooManyStreams = limits.reserveStream();
    if (tooManyStreams) return tooManyStreams;
    return dispatch(whileAuthorized(request, token, connection.finished, options), message, requester);
  }

  async function respond(request: Request, connection: Connection): Promise<Response> {
    try {
      return await checkAndDispatch(request, connection);
    } catch (error) {
      if (error instanceof ProtocolError) return rpcError(400, error.message, error.code);
      return rpcError(statusOfUnexpected(error), report(request, error), ProtocolErrorCode.InternalError);
    }
  }

  return (input: Request | string | URL, second?: Connection | RequestInit) => {
    if (isConnection(second)) return respond(input as Request, second);
    const isComplete = input instanceof Request && !second;
    return withoutSocket(isComplete ? input : new Request(input, second), respond);
  };
}

/** Other servers pass their handlers a second argument of their own. */
function isConnection(second: Connection | RequestInit | undefined): second is Connection {
  return second !== undefined && 'finished' in second;
}
