import type { MiddlewareHandler } from 'hono';
import { nodeResponseOf } from '../../guard/http/node-adapter.ts';

interface Needs {
  imageHosts?: string[];
  scripts?: boolean;
  hasMath?: boolean;
  hasDiagram?: boolean;
  /** Browsers hold each redirect after a form to `form-action`, and an app's may go anywhere. */
  formLeadsAway?: boolean;
}

/** A browser checks the policy again after a redirect, and GitHub sends every image to a host of this kind. */
function withRedirectTargets(host: string): string[] {
  return host === 'github.com' ? [host, '*.githubusercontent.com'] : [host];
}

/** Each page gets only what it needs. None gets inline script, frames, or anything from a host that no person allowed. */
export function contentSecurityPolicy({
  imageHosts = [],
  scripts,
  hasMath,
  hasDiagram,
  formLeadsAway,
}: Needs = {}): string {
  return [
    "default-src 'none'",
    // KaTeX and Mermaid place things with inline styles. An author can write none.
    `style-src 'self'${hasMath || hasDiagram ? " 'unsafe-inline'" : ''}`,
    ...(scripts ? ["connect-src 'self'"] : []),
    ...(hasMath ? ["font-src 'self'"] : []),
    ...(scripts || hasDiagram ? ["script-src 'self'"] : []),
    [
      "img-src 'self'",
      ...(hasDiagram ? ['blob:'] : []),
      ...imageHosts.flatMap(withRedirectTargets).map((host) => `https://${host}`),
    ].join(' '),
    ...(formLeadsAway ? [] : ["form-action 'self'"]),
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** The route's own headers win. These go on Node's response, since reading a web `Response`'s costs more than a page. */
export function defaultHeaders(headers: Record<string, string>): MiddlewareHandler {
  const entries = Object.entries(headers);
  return async (c, next) => {
    const outgoing = nodeResponseOf(c);
    for (const [name, value] of entries) outgoing?.setHeader(name, value);
    await next();
    if (outgoing) return;
    for (const [name, value] of entries) if (!c.res.headers.has(name)) c.header(name, value);
  };
}

export const pageHeaders: MiddlewareHandler = defaultHeaders({
  'Content-Security-Policy': contentSecurityPolicy(),
  'X-Frame-Options': 'DENY',
  'X-Content-Type-Options': 'nosniff',
  // Under `no-referrer`, browsers would send `Origin: null` with our own forms.
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-cache',
});

export const PRIVATE_HEADERS = { 'Cache-Control': 'private, no-store', 'X-Robots-Tag': 'noindex' };
