import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';
import { peerAddressOf } from './node-adapter.ts';

/**
 * The key under which a request's sender is rate-limited. Each trusted proxy appends one entry to
 * `X-Forwarded-For`. The entries to the left of those were written by the sender, and are ignored.
 */
export function senderAddress(request: Request, peerAddress: string | undefined, trustedHops: number): string {
  const forwarded = request.headers.get('x-forwarded-for')?.split(',') ?? [];
  const reportedByProxy = trustedHops > 0 ? forwarded.slice(-trustedHops)[0] : undefined;
  return networkOf(reportedByProxy) ?? networkOf(peerAddress) ?? 'unknown';
}

/** `senderAddress` for a Hono route. */
export function addressOf(c: Context, trustedHops: number): string {
  return senderAddress(c.req.raw, peerAddressOf(c), trustedHops);
}

function networkOf(text = ''): string | undefined {
  // Some proxies add the sender's port.
  const address = text.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!ipaddr.isValid(address)) return undefined;
  const parsed = ipaddr.process(address);
  // One IPv6 subscriber holds at least a /64.
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
