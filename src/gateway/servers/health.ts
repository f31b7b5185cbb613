import type { Finding } from '../../client/failures/failure.ts';
import { formatFinding } from '../../client/failures/failure.ts';
import type { Gateway, Upstream } from '../gateway.ts';

/** A faulty server can find ever new things to get wrong. */
const MAX_REPORTED = 100;

/** For people who don't run the gateway, and their apps. The rest may quote what a server printed. */
export function headlineOf({ entry }: Upstream, { layer, message }: Finding): string {
  return `[${layer}] ${entry.credentials.mask(message).split('\n')[0]}`;
}

export function logFinding(gateway: Gateway, { entry }: Upstream, finding: Finding): void {
  gateway.log[finding.severity === 'error' ? 'error' : 'warn']({ server: entry.name }, formatFinding(finding));
}

export function report(gateway: Gateway, server: Upstream, found: Finding): void {
  const finding = server.entry.credentials.mask(found);
  if (server.reported.has(finding.message) || server.reported.size >= MAX_REPORTED) return;
  server.reported.set(finding.message, finding);
  logFinding(gateway, server, finding);
}

/** Logged once, and not at each call of an outage. */
export function noteFailure(
  gateway: Gateway,
  server: Upstream,
  what: keyof Upstream['failures'],
  found: Finding,
): void {
  const finding = server.entry.credentials.mask(found);
  const earlier = server.failures[what];
  if (!earlier || headlineOf(server, earlier) !== headlineOf(server, finding)) logFinding(gateway, server, finding);
  server.failures[what] = finding;
}

export function failureOf({ failures }: Upstream): Finding | undefined {
  return failures.listing ?? failures.call;
}
