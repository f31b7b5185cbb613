import { bearerAuthChallengeResponse, OAuthError, OAuthErrorCode } from '@modelcontextprotocol/server';
import type { Context as RequestContext } from 'hono';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../base/secrets.ts';
import { readTogether } from '../base/together.ts';
import { addressOf } from './address.ts';
import type { Caller } from './definitions.ts';
import type { HttpOptions } from './http-options.ts';
import { createMarks, createRateLimit } from './rate-limit.ts';

const REFUSED_BY_SERVER = -32000;
const WORKED_SECONDS = 60 * 60;
const MARK_AGAIN_MS = 5 * 60_000;

export function rpcError(status: number, message: string, code: number = REFUSED_BY_SERVER): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status });
}

export function tooMany(limit: string, seconds: number): Response {
  const response = rpcError(429, `The limit is ${limit}. Try again in ${seconds} s.`);
  response.headers.set('Retry-After', String(seconds));
  return response;
}

export function tokenOf(c: RequestContext): string | undefined {
  return /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
}

/** The address's limit, the token, then the token's limit: all before the body is read. */
export function createAdmission<Context>(
  options: HttpOptions<Context>,
): (c: RequestContext) => Promise<Caller<Context> | Response> {
  const authenticate = readTogether(options.authenticate);
  const { rateLimit, trustedHops, resourceMetadataUrl, shared } = options;
  const addressLimit = createRateLimit(rateLimit, { name: 'address', shared });
  const callerLimit = createRateLimit(rateLimit, { name: 'caller', shared });
  // Offices and hosted apps share addresses, so a guesser next door must not lock out a working token.
  const worked = createMarks({ name: 'worked', seconds: WORKED_SECONDS, shared });
  const justMarked = new LRUCache<string, true>({ max: 10_000, ttl: MARK_AGAIN_MS });

  return async (c) => {
    const token = tokenOf(c);
    const fingerprint = sha256(token ?? '');
    const address = justMarked.has(fingerprint) ? undefined : addressOf(c, trustedHops);
    const addressWait = address && (await addressLimit.take(address));
    if (addressWait && !(await worked.has(fingerprint)))
      return tooMany(`${rateLimit} requests a minute without a valid token`, addressWait);

    const caller = token && (await authenticate(token));
    if (!caller) {
      if (justMarked.delete(fingerprint) || addressWait) await worked.delete(fingerprint);
      const reason = token
        ? 'The token is unknown, expired or revoked.'
        : 'Send a token as Authorization: Bearer TOKEN.';
      return bearerAuthChallengeResponse(new OAuthError(OAuthErrorCode.InvalidToken, reason), {
        requiredScopes: ['read', 'write'],
        resourceMetadataUrl,
      });
    }
    if (address) {
      justMarked.set(fingerprint, true);
      await Promise.all([worked.add(fingerprint), addressLimit.giveBack(address)]);
    }
    const callerWait = await callerLimit.take(caller.key);
    return callerWait ? tooMany(`${rateLimit} requests a minute for each token`, callerWait) : caller;
  };
}
