import { ProtocolError, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server';
import { Refusal } from '../base/refusal.ts';
import type { Caller } from './definitions.ts';

/** What a transport knows about the caller that one SDK server instance answers. */
export interface Exchange<Context> {
  caller: Caller<Context>;
  /** Throws a refusal when the caller is over a limit that the transport has not yet checked. */
  admit(): Promise<void>;
  /** Counts an answer until the caller has read it. Throws a refusal when too much is unread. */
  holdAnswer?(bytes: number): void;
  /** Logs an unexpected error, and gives what the caller may be told. */
  report(error: unknown): string;
}

/** Adds one capability and its handlers. Whatever is the same for every caller is prepared before this runs. */
export type Feature<Context> = (server: Server, exchange: Exchange<Context>) => void;

/** Runs a handler whose result has no `isError`, so that its failures must be JSON-RPC errors. */
export async function answer<Context, Result>(
  { admit, holdAnswer, report }: Exchange<Context>,
  handle: () => Promise<Result>,
): Promise<Result> {
  try {
    await admit();
    const result = await handle();
    holdAnswer?.(Buffer.byteLength(JSON.stringify(result)));
    return result;
  } catch (error) {
    if (error instanceof ProtocolError) throw error;
    if (error instanceof Refusal) throw new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
    throw new ProtocolError(ProtocolErrorCode.InternalError, report(error));
  }
}
