import { localhostAllowedHostnames, validateHostHeader } from '@modelcontextprotocol/server';

const LOOPBACK_NAMES = localhostAllowedHostnames();

/** A request that came over no socket has no Host header. */
function hostOf(request: Request): string {
  return request.headers.get('host') ?? new URL(request.url).host;
}

/** Stops DNS rebinding. Loopback names always pass, since a reverse proxy may send those. */
export function isOwnHost(request: Request, publicUrl: URL): boolean {
  const host = hostOf(request);
  // The usual case needs no parsing.
  if (host === publicUrl.host) return true;
  return validateHostHeader(host, [publicUrl.hostname, ...LOOPBACK_NAMES]).ok;
}

/** Stricter than the SDK's check, which ignores the scheme and the port: a page on another port is another site. */
export function isOwnOrigin(request: Request, publicUrl: URL): boolean {
  const origin = request.headers.get('origin');
  if (origin === publicUrl.origin) return true;
  const host = hostOf(request);
  const isSameOrigin = origin === `http://${host}`;
  return isSameOrigin && validateHostHeader(host, LOOPBACK_NAMES).ok;
}

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_NAMES.includes(hostname);
}
