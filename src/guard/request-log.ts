import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import type { Log } from '../base/log.ts';

interface Noted {
  requestId: string;
  caller?: string;
  call?: string;
}

const notes = new WeakMap<Request, Noted>();

/** What the request's lines in the log say of it. Nothing secret may be put there. */
export function noteOf(c: Context): Noted {
  let note = notes.get(c.req.raw);
  if (!note) {
    note = { requestId: randomUUID() };
    notes.set(c.req.raw, note);
  }
  return note;
}

export function logOf(c: Context, log: Log): Log {
  return log.child(noteOf(c));
}

/** A line for each request but a successful read, which the proxy's log has. Never a query, a header or a body. */
export function logRequests(log: Log, hideSecrets: (path: string) => string): MiddlewareHandler {
  return async (c, next) => {
    const start = performance.now();
    await next();
    const { method, path } = c.req;
    const { status } = c.res;
    if (status < 500 && (method === 'GET' || method === 'HEAD')) return;
    const note = noteOf(c);
    (c.env as HttpBindings).outgoing.setHeader('X-Request-Id', note.requestId);
    log.info(
      { ...note, method, path: hideSecrets(path).slice(0, 200), status, ms: Math.round(performance.now() - start) },
      'request',
    );
  };
}
