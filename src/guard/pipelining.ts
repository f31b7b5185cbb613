// Node starts every request that a client sends ahead on one connection, and buffers the answers. If the connection is
// then dropped, those answers never emit `close`, and whatever they hold would be held for good.
import { once } from 'node:events';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';

/** Gives nothing to wait for in the usual case. Never resolves if the connection is dropped first. */
export function earlierAnswersSent(c: Context): Promise<unknown> | undefined {
  const { outgoing } = c.env as HttpBindings;
  return outgoing.socket ? undefined : once(outgoing, 'socket');
}

export const oneRequestAtATime: MiddlewareHandler = (c, next) => earlierAnswersSent(c)?.then(next) ?? next();
