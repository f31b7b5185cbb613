import { ProtocolError, ProtocolErrorCode, type Server, type Tool } from '@modelcontextprotocol/server';
import type { TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { Refusal } from '../../base/refusal.ts';
import type { Caller } from '../caller.ts';

/** Whom one SDK server instance answers, and what its handlers need from the transport. */
export interface Requester<Context> {
  caller: Caller<Context>;
  /** The message as it arrived over HTTP. */
  bytes?: Uint8Array;
  /** The message is a tool call that declares no extension, so none has to be set up for it. */
  isPlainCall?: boolean;
  /** Finds the tool that a call names. Over HTTP, the scope check has already looked it up. */
  findTool(name: string): Promise<Tool | undefined>;
  /** Throws a refusal when the caller is over its rate limit. Over HTTP, that is checked before the handlers. */
  checkRateLimit?(): Promise<void>;
  /** Counts an answer's bytes until the caller has read it. Throws a refusal when too much is unread. */
  reserveAnswer?(bytes: number): void;
  /** Logs an unexpected error, and returns what the caller may be told. */
  report(error: unknown): string;
}

/** Registers one MCP capability and its handlers. It runs for each HTTP request, so prepare shared data before. */
export type Capability<Context> = (server: Server, requester: Requester<Context>, tasks?: TasksExtension) => void;

/** Turns failures into JSON-RPC errors. The SDK would send the message of any error to the caller. */
export async function withSafeErrors<Context, Result>(
  requester: Requester<Context>,
  handle: () => Promise<Result>,
): Promise<Result> {
  try {
    return await handle();
  } catch (error) {
    if (error instanceof ProtocolError) throw error;
    if (error instanceof Refusal) throw new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
    throw new ProtocolError(ProtocolErrorCode.InternalError, requester.report(error));
  }
}

/** Runs a handler within the caller's limits. Its result has no `isError`, so its failures are JSON-RPC errors. */
export function handleWithinLimits<Context, Result>(
  requester: Requester<Context>,
  handle: () => Promise<Result>,
): Promise<Result> {
  return withSafeErrors(requester, async () => {
    await requester.checkRateLimit?.();
    const result = await handle();
    requester.reserveAnswer?.(jsonBytes(result));
    return result;
  });
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
