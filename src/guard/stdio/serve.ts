import { type StdioServerHandle, StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { type Log, reportUnexpected } from '../../base/log.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { Caller } from '../caller.ts';
import { DEFAULT_RATE_LIMIT } from '../default-rate-limit.ts';
import type { ServerDefinition } from '../definitions.ts';
import type { Requester } from '../handlers/capability.ts';
import { serverFactory } from '../handlers/server.ts';
import { createRateLimit } from '../rate-limit.ts';
import { findTool } from '../tools/source.ts';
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

  async function checkRateLimit(): Promise<void> {
    const wait = await limit.take(caller.key);
    if (wait) throw new EnglishRefusal(`The limit is ${rateLimit} calls a minute. Try again in ${wait} s.`);
  }

  const requester: Requester<Context> = {
    caller,
    checkRateLimit,
    findTool: (name) => findTool(definition.tools, caller, name),
    report: (error) => reportUnexpected(log, error),
  };
  const subscriptions = new Subscriptions(definition.resourceTemplates ?? [], requester);
  const transport = new StdioServerTransport();
  const handle = serveStdio(() => subscriptions.attach(createServer(requester)), {
    transport,
    onerror: (error) => log.warn({ err: error }, 'stdio transport error'),
  });
  // The SDK answers `subscriptions/listen` itself, and doesn't tell the server which resources were named.
  const deliver = transport.onmessage;
  transport.onmessage = (message) => void subscriptions.intercept(message, () => deliver?.(message));
  return handle;
}
