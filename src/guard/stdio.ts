import { type StdioServerHandle, StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { type Log, reportUnexpected } from '../base/log.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import type { Caller, ServerDefinition } from './definitions.ts';
import { createRateLimit, DEFAULT_RATE_LIMIT } from './rate-limit.ts';
import { serverFactory } from './server.ts';
import { Subscriptions } from './subscriptions.ts';

export interface StdioOptions<Context> {
  /** Whoever started the process: stdio has no tokens. */
  caller: Caller<Context>;
  log: Log;
  rateLimit?: number;
}

export function serveOverStdio<Context>(
  definition: ServerDefinition<Context>,
  { caller, log, rateLimit = DEFAULT_RATE_LIMIT }: StdioOptions<Context>,
): StdioServerHandle {
  const createServer = serverFactory(definition);
  const limit = createRateLimit(rateLimit, { name: 'caller' });

  async function admit(): Promise<void> {
    const wait = await limit.take(caller.key);
    if (wait) throw new EnglishRefusal(`The limit is ${rateLimit} calls a minute. Try again in ${wait} s.`);
  }

  const exchange = { caller, admit, report: (error: unknown) => reportUnexpected(log, error) };
  const subscriptions = new Subscriptions(definition.resourceTemplates ?? [], exchange);
  const transport = new StdioServerTransport();
  const handle = serveStdio(() => subscriptions.attach(createServer(exchange)), {
    transport,
    onerror: (error) => log.warn({ err: error }, 'stdio transport error'),
  });
  // The SDK answers `subscriptions/listen` itself, and doesn't tell the server which resources were named.
  const deliver = transport.onmessage;
  transport.onmessage = (message) => void subscriptions.overhear(message, () => deliver?.(message));
  return handle;
}
