import type { CallToolResult, Progress } from '@modelcontextprotocol/client';
import type { CallOptions } from '../../client/connection.ts';
import { Failure, withUnknownOutcome } from '../../client/failures/failure.ts';
import { isTooDeep, type JsonObject, MAX_DEPTH } from '../../client/json.ts';
import { APPROVAL_META_KEY } from '../../client/ringi-gateway.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import { noteFailure } from './health.ts';
import type { Link, Listing } from './pool.ts';

export interface OutgoingCall extends CallOptions {
  tool: string;
  arguments: JsonObject;
  signal: AbortSignal;
}

/** MCP's own keys are about our connection to the server. With ours, a server could pose as a held call. */
function withoutReservedMeta({ _meta = {}, ...result }: CallToolResult): CallToolResult {
  const kept = Object.entries(_meta).filter(
    ([key]) => !key.startsWith('io.modelcontextprotocol/') && key !== APPROVAL_META_KEY,
  );
  return kept.length ? { ...result, _meta: Object.fromEntries(kept) } : result;
}

/** The one place where a call leaves for a server. Nothing that comes back holds the server's credentials. */
export async function send(
  gateway: Gateway,
  server: Upstream,
  { link, listing }: { link: Link; listing: Listing },
  call: OutgoingCall,
): Promise<CallToolResult> {
  const { credentials } = server.entry;
  const tool = listing.listed.find(({ name }) => name === call.tool);
  if (!tool) throw new Failure('discovery', 'The server no longer has this tool.', 'List the tools again.');
  try {
    const onProgress = (progress: Progress): void => call.onProgress?.(credentials.mask(progress));
    const result = await link.connection.callTool(tool, call.arguments, { ...call, onProgress });
    server.failures.call = undefined;
    if (!isTooDeep(result)) return credentials.mask(withoutReservedMeta(result));
    const text = `The call ran, but its result is nested more than ${MAX_DEPTH} deep, and can't be passed on.`;
    return { content: [{ type: 'text', text }], isError: result.isError };
  } catch (error) {
    if (gateway.pool.isClosed)
      throw withUnknownOutcome(new Failure('connect', 'The gateway stopped before the server answered.', ''));
    if (error instanceof Failure) {
      link.isSuspect = true;
      if (error.finding.layer === 'auth') noteFailure(gateway, server, 'call', error.finding);
    }
    throw error;
  }
}
