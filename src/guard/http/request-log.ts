import { randomUUID } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import type { Log } from '../../base/log.ts';

interface LogFields {
  requestId: string;
  caller?: string;
  call?: string;
}

const fieldsByRequest = new WeakMap<Request, LogFields>();

/** The fields of every log line about a request. Handlers may set them, but never to anything secret. */
export function logFieldsOf(request: Request): LogFields {
  let fields = fieldsByRequest.get(request);
  if (!fields) {
    fields = { requestId: randomUUID() };
    fieldsByRequest.set(request, fields);
  }
  return fields;
}

export function logOf(c: Context, log: Log): Log {
  return log.child(logFieldsOf(c.req.raw));
}

/** Logs each request, without its query, headers or body. Ordinary reads are left to the proxy's log. */
export function logRequests(log: Log, hideSecrets: (path: string) => string): MiddlewareHandler {
  return async (c, next) => {
    const start = performance.now();
    await next();
    const { method, path } = c.req;
    const { status } = c.res;
    const isRead = method === 'GET' || method === 'HEAD';
    if (isRead && status < 500) return;
    const fields = logFieldsOf(c.req.raw);
    c.res.headers.set('X-Request-Id', fields.requestId);
    log.info(
      { ...fields, method, path: hideSecrets(path).slice(0, 200), status, ms: Math.round(performance.now() - start) },
      'request',
    );
  };
}
