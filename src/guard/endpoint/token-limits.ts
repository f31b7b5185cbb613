import { EnglishRefusal } from '../../base/refusal.ts';
import { createOpenLimit } from '../http/open-limit.ts';
import { tooManyRequests } from './errors.ts';

const MB = 2 ** 20;
const MAX_REQUESTS = 200;
const MAX_STREAMS = 50;
const MAX_BODIES_MB = 64;
const MAX_UNREAD_MB = 32;

/** One request's use of what its token may have open at once. All of it is released when the request is finished. */
export interface TokenLimits {
  /** These three return the response to refuse with, if the token is at its limit. */
  reserveRequest(): Response | undefined;
  reserveStream(): Response | undefined;
  reserveBody(bytes: number): Response | undefined;
  /** Throws a refusal instead, because by then the SDK is making the response. */
  reserveAnswer(bytes: number): void;
}

export function createTokenLimits(): (callerKey: string, finished: AbortSignal) => TokenLimits {
  const requests = createOpenLimit(MAX_REQUESTS);
  const streams = createOpenLimit(MAX_STREAMS);
  const bodyBytes = createOpenLimit(MAX_BODIES_MB * MB);
  const unreadBytes = createOpenLimit(MAX_UNREAD_MB * MB);

  return (key, finished) => ({
    reserveRequest() {
      if (requests(finished, key)) return undefined;
      return tooManyRequests(`${MAX_REQUESTS} open requests for each token`, 1);
    },
    reserveStream() {
      if (streams(finished, key)) return undefined;
      return tooManyRequests(`${MAX_STREAMS} open streams for each token`, 60);
    },
    reserveBody(bytes) {
      if (bodyBytes(finished, key, bytes)) return undefined;
      return tooManyRequests(`${MAX_BODIES_MB} MB under way for each token`, 1);
    },
    reserveAnswer(bytes) {
      if (unreadBytes(finished, key, bytes)) return;
      throw new EnglishRefusal(
        `The limit is ${MAX_UNREAD_MB} MB of unread answers for each token. Read the earlier ones, and ask again.`,
        'too_large',
      );
    },
  });
}
