import { localhostAllowedHostnames, validateHostHeader } from '@modelcontextprotocol/server';
import type { Context } from 'hono';

/** Stops DNS rebinding. Loopback names always pass, since a reverse proxy may send those. */
export function isOwnHost(c: Context, publicUrl: URL): boolean {
  return validateHostHeader(c.req.header('host'), [publicUrl.hostname, ...localhostAllowedHostnames()]).ok;
}

/** The whole origin has to match: a page on another port of the same machine is another site. */
export function isOwnOrigin(c: Context, publicUrl: URL): boolean {
  const origin = c.req.header('origin');
  if (origin === publicUrl.origin) return true;
  const host = c.req.header('host');
  return origin === `http://${host}` && validateHostHeader(host, localhostAllowedHostnames()).ok;
}

export function isLoopback({ hostname }: URL): boolean {
  return localhostAllowedHostnames().includes(hostname);
}
