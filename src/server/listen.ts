import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { OPERATOR, SCHEDULE } from '../audit/actor.ts';
import { reportUnexpected } from '../base/log.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import type { Blog } from '../blog/blog.ts';
import { addOrigins } from '../blog/images/origins.ts';
import { withoutArticleKinds } from '../blog/open.ts';
import { publishDue } from '../blog/publishing/schedule.ts';
import { storeViews } from '../blog/views/storing.ts';
import { Tally } from '../blog/views/tally.ts';
import { sharedCounts } from '../db/shared-counts.ts';
import type { WebOptions } from '../guard/http/options.ts';
import { type AppOptions, createApp } from './app.ts';
import { runTimers } from './timers.ts';

const GRACE_MS = 20_000;
/** A slow sender gets 408. Node's own limits are a minute and five. */
const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 120_000, connectionsCheckingInterval: 1000 };
/** For a reader that has stopped reading. A stream's keep-alives come more often. */
const IDLE_TIMEOUT_MS = 120_000;

export interface ListenOptions extends Omit<WebOptions, 'publicUrl' | 'shared'>, Omit<AppOptions, 'tally'> {
  host: string;
  port: number;
  /** By default, the address that is listened on. */
  publicUrl?: URL;
  /** Gets the notifications about requests. */
  webhook?: URL;
}

export interface RunningBlog {
  origin: string;
  port: number;
  /** Takes no new requests, and resolves when the open ones have their answers. */
  stop(): Promise<void>;
}

async function prepareBlog(blog: Blog, { publicUrl, log }: ListenOptions): Promise<void> {
  // What came due while the server was down is live before the first reader is served.
  await publishDue(blog, SCHEDULE).catch((error) => reportUnexpected(log, error));
  if (publicUrl) await addOrigins(blog, OPERATOR, [publicUrl.origin]).catch((error) => reportUnexpected(log, error));
}

/** Register other kinds of request first: without the blog, those that come later are not seen. */
export async function listen(
  opened: Blog,
  { endpoints = ['blog'], company, gateway, demo, ...options }: ListenOptions,
): Promise<RunningBlog> {
  const hasBlog = endpoints.includes('blog');
  const blog = hasBlog ? opened : withoutArticleKinds(opened);
  if (hasBlog) await prepareBlog(blog, options);
  const server = await bind(options);
  const { port } = server.address() as AddressInfo;
  const publicUrl =
    options.publicUrl ?? new URL(`http://${isIPv6(options.host) ? `[${options.host}]` : options.host}:${port}`);

  const closing = new AbortController();
  // Each open stream listens to it.
  setMaxListeners(0, closing.signal);
  const web = { ...options, publicUrl, shared: sharedCounts(blog) };
  const tally = new Tally();
  const app = createApp(blog, web, closing.signal, { endpoints, company, gateway, tally, demo });
  server.on('request', getRequestListener(app.fetch));
  const timers = runTimers(blog, { ...options, endpoints, gateway, tally, origin: publicUrl.origin }, closing.signal);

  let open = 0;
  // Browsers hold spare connections that never carried a request, and `close` alone would wait for those.
  const closeIfDone = (): void => {
    if (closing.signal.aborted && open === 0) server.closeAllConnections();
  };
  server.on('request', (_request, response) => {
    open++;
    response.once('close', () => {
      open--;
      closeIfDone();
    });
  });

  return {
    origin: publicUrl.origin,
    port,
    async stop() {
      closing.abort();
      const closed = once(server.close(), 'close');
      closeIfDone();
      const giveUp = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await Promise.all([closed, timers]);
      clearTimeout(giveUp);
      // Only now have the last requests been counted.
      await storeViews(blog, SCHEDULE, tally).catch((error) => reportUnexpected(options.log, error));
      await gateway?.pool.close();
    },
  };
}

async function bind({ host, port }: ListenOptions): Promise<Server> {
  const server = createServer(TIMEOUTS).setTimeout(IDLE_TIMEOUT_MS).listen(port, host);
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new EnglishRefusal(`Port ${port} on ${host} is already in use. Choose another with --port.`);
    throw new EnglishRefusal(`Cannot listen on ${host} port ${port}: ${message}. Check --host and --port.`);
  }
}
