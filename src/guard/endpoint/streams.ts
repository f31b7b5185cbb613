import type { EndpointOptions } from './options.ts';

const TOKEN_CHECK_MS = 2000;

/**
 * A copy of a `subscriptions/listen` request that is aborted when its token stops working, or the server stops.
 * A stream sends no further request that could be refused.
 */
export function whileAuthorized<Context>(
  { url, method, headers }: Request,
  token: string,
  finished: AbortSignal,
  { authenticate, closing }: EndpointOptions<Context>,
): Request {
  const stream = new AbortController();
  const end = (): void => stream.abort();

  async function checkToken(): Promise<void> {
    try {
      const caller = await authenticate(token);
      if (!caller) end();
    } catch {
      // A failed look-up says nothing about the token. The stream stays open until the database is back.
    }
  }
  const timer = setInterval(checkToken, TOKEN_CHECK_MS).unref();
  stream.signal.addEventListener('abort', () => clearInterval(timer));
  // Not the request's own signal, which is not aborted when a response ends normally, as a refusal does.
  finished.addEventListener('abort', end);
  closing?.addEventListener('abort', end, { signal: stream.signal });

  // Node stops following a signal that is given to the constructor once the request is garbage-collected.
  return Object.defineProperty(new Request(url, { method, headers }), 'signal', { value: stream.signal });
}
