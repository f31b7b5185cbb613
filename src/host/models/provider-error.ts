import { type ProxyError, proxyErrorOf } from '../../base/http/proxy.ts';
import { isObject } from '../../client/json.ts';

const MAX_TEXT = 4000;

export interface ProviderError {
  status: number | undefined;
  /** For the user. */
  reason: string;
  /** With the response's body, where some servers put the cause. */
  text: string;
  proxyError?: ProxyError;
}

/** Reads what `fetch` or the SDK threw. An error within a stream is a plain object or a string. */
export function readProviderError(thrown: unknown): ProviderError {
  const wasRetried = isObject(thrown) && 'lastError' in thrown;
  const error = wasRetried ? thrown.lastError : thrown;
  const { statusCode, code, message, responseBody, cause } = isObject(error) ? error : { message: error };
  const status = [statusCode, code].find((value): value is number => typeof value === 'number' && value >= 200);
  const body = typeof responseBody === 'string' ? responseBody : error instanceof Error ? '' : JSON.stringify(error);
  // The SDK gives only the status's name when the body is not in the shape that it expects.
  const isUnread = isObject(error) && !error.data && body.startsWith('{') && 'responseBody' in error;
  const said = isUnread ? body : (error instanceof TypeError && isObject(cause) && cause.message) || message || body;
  return {
    status,
    reason: `${said}${wasRetried ? ' (also when retried)' : ''}`,
    text: `${said}\n${body}`.slice(0, MAX_TEXT),
    proxyError: proxyErrorOf(error),
  };
}
