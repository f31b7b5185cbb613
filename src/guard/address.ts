import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';

/**
 * The key under which a request's sender is rate-limited. Each trusted proxy appends one entry to
 * `X-Forwarded-For`; whatever stands to the left of those was written by the sender.
 */
export function addressOf(c: Context, trustedHops: number): string {
  const forwarded = c.req.header('x-forwarded-for')?.split(',') ?? [];
  const reported = trustedHops > 0 ? forwarded.slice(-trustedHops)[0] : undefined;
  return networkOf(reported) ?? networkOf(getConnInfo(c).remote.address) ?? 'unknown';
}

function networkOf(text = ''): string | undefined {
  // Some proxies add the sender's port.
  const address = text.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!ipaddr.isValid(address)) return undefined;
  const parsed = ipaddr.process(address);
  // One IPv6 subscriber holds at least a /64.
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
