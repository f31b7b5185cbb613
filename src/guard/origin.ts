import type { Context } from 'hono';

// The SDK has such a check too, but a server that only readers visit never loads the SDK.
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

function hostnameOf(c: Context): string {
  return URL.parse(`http://${c.req.header('host') ?? ''}`)?.hostname ?? '';
}

/** Stops DNS rebinding. Loopback names always pass, since a reverse proxy may send those. */
export function isOwnHost(c: Context, publicUrl: URL): boolean {
  return [publicUrl.hostname, ...LOOPBACK_NAMES].includes(hostnameOf(c));
}

/** The whole origin has to match: a page on another port of the same machine is another site. */
export function isOwnOrigin(c: Context, publicUrl: URL): boolean {
  const origin = c.req.header('origin');
  if (origin === publicUrl.origin) return true;
  return origin === `http://${c.req.header('host')}` && LOOPBACK_NAMES.includes(hostnameOf(c));
}

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_NAMES.includes(hostname);
}
