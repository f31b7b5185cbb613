import { ProxyError } from '../../base/http/proxy.ts';
import type { Log } from '../../base/log.ts';
import { Refusal } from '../../base/refusal.ts';
import { shorten } from '../../base/text.ts';
import type { CompanySettings } from './settings.ts';

/** The fields that `openid-client` and `fetch` put on their errors. */
interface Failure extends Error {
  code?: string;
  status?: number;
  error?: string;
  error_description?: string;
}

function causesOf(error: unknown): Failure[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

function statusOf({ status, cause }: Failure): number | undefined {
  return cause instanceof Response ? cause.status : status;
}

function isOutage(failure: Failure): boolean {
  const isNetworkError = failure instanceof TypeError && ['fetch failed', 'terminated'].includes(failure.message);
  const isProxyError = failure instanceof ProxyError;
  const isTimeout = failure.name === 'TimeoutError';
  const status = statusOf(failure) ?? 0;
  const saysSo = ['server_error', 'temporarily_unavailable'].includes(failure.error ?? '');
  return isNetworkError || isProxyError || isTimeout || status >= 500 || status === 429 || saysSo;
}

function describe(failure: Failure): string {
  if (failure instanceof ProxyError) return `${failure.message} ${failure.fix}`;
  return [failure.message, statusOf(failure), failure.error, failure.error_description].filter(Boolean).join(', ');
}

/** The person gets one of our own messages. What the provider said goes to the log, for the operator. */
export function refusalFor(error: unknown, { clientSecret }: CompanySettings, log: Log): Refusal {
  const causes = causesOf(error);
  // A provider may repeat in its error what it was sent.
  const reason = causes.map(describe).join(': ').replaceAll(clientSecret, '***');
  log.warn({ reason: shorten(reason, 1000) }, 'the sign-in provider failed');
  if (causes.some(isOutage)) return new Refusal('company.down', {}, 'upstream');
  if (causes.some((cause) => cause.error === 'invalid_grant')) return new Refusal('company.ended', {});
  return new Refusal('company.failed', {}, 'upstream');
}
