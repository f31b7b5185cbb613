// The only file of the guard that reads Node's request and response. Under `app.request()` there are none.
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { Connection } from './connection.ts';

function bindingsOf(c: Context): Partial<HttpBindings> {
  return c.env ?? {};
}

export function nodeResponseOf(c: Context): ServerResponse | undefined {
  return bindingsOf(c).outgoing;
}

export function peerAddressOf(c: Context): string | undefined {
  return bindingsOf(c).incoming?.socket.remoteAddress;
}

/** Call it only behind `oneRequestAtATime`: a pipelined response may otherwise never finish. */
export function connectionOf(c: Context): Connection | undefined {
  const response = nodeResponseOf(c);
  if (!response) return undefined;
  const finished = new AbortController();
  // Without a reason, each abort would make an error and its stack trace.
  const finish = (): void => finished.abort('finished');
  if (response.destroyed) finish();
  else response.once('close', finish);
  return { address: peerAddressOf(c), enforcesLength: true, finished: finished.signal };
}

/** Whether an earlier response on the same connection is still being sent. */
export function isPipelined(c: Context): boolean {
  const response = nodeResponseOf(c);
  return response !== undefined && !response.socket;
}

/**
 * Holds a pipelined request back until the earlier responses on its connection have been sent. Node would start them
 * all and buffer the responses. If the connection is then dropped, those never emit `close`, and are never released.
 */
export const oneRequestAtATime: MiddlewareHandler = (c, next) => {
  const response = nodeResponseOf(c);
  return response && isPipelined(c) ? once(response, 'socket').then(next) : next();
};

/** Makes an endpoint into routes to mount at its path, and tells it about each request's connection. */
export function endpointRoutes(endpoint: (request: Request, connection?: Connection) => Promise<Response>): Hono {
  return new Hono().all('/', oneRequestAtATime, async (c) => {
    const response = await endpoint(c.req.raw, connectionOf(c));
    discardRestOfBody(c);
    return response;
  });
}

/**
 * A client may send its whole body before it reads a refusal. Node discards a body that nobody has read, but not
 * one that was read in part. The HTTP server closes the connection if the rest takes long.
 */
function discardRestOfBody(c: Context): void {
  const isUnfinished = bindingsOf(c).incoming?.readableEnded === false;
  if (isUnfinished && c.req.raw.bodyUsed) c.req.raw.body?.pipeTo(new WritableStream()).catch(() => {});
}
