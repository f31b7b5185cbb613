import { LRUCache } from 'lru-cache';
import { sha256 } from '../../base/secrets.ts';
import type { Caller } from '../caller.ts';
import { senderAddress } from '../http/address.ts';
import type { Connection } from '../http/connection.ts';
import { isOwnHost, isOwnOrigin } from '../http/origin.ts';
import { createExpiringSet, createRateLimit } from '../rate-limit.ts';
import { invalidToken, rpcError, tooManyRequests } from './errors.ts';
import type { EndpointOptions } from './options.ts';

const KNOWN_TOKEN_SECONDS = 60 * 60;
const RECENT_TOKEN_MS = 5 * 60_000;

export type Admission<Context> = { caller: Caller<Context>; token: string } | { refusal: Response };

function bearerTokenOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
}

function refuseForeignSite(request: Request, publicUrl: URL): Response | undefined {
  if (!isOwnHost(request, publicUrl)) return rpcError(403, `Foreign Host. This server is at ${publicUrl.origin}.`);
  const isFromBrowser = request.headers.has('origin');
  if (isFromBrowser && !isOwnOrigin(request, publicUrl)) return rpcError(403, 'Foreign Origin.');
  return undefined;
}

/** The checks that need no body, in order: Host and Origin, the address's rate, the token, and the token's rate. */
export function createAdmission<Context>(
  options: EndpointOptions<Context>,
): (request: Request, connection: Connection) => Promise<Admission<Context>> {
  const { authenticate, publicUrl, rateLimit, trustedHops, resourceMetadataUrl, shared } = options;
  const addressLimit = createRateLimit(rateLimit, { name: 'address', shared });
  const callerLimit = createRateLimit(rateLimit, { name: 'caller', shared });
  // Tokens that worked within the last hour pass the address's limit. Offices and hosted apps share addresses, so
  // someone who guesses tokens must not lock out the others.
  const knownTokens = createExpiringSet({ name: 'worked', seconds: KNOWN_TOKEN_SECONDS, shared });
  // Those that this process has just added. Their requests skip the address's limit, and so its database writes.
  const recentTokens = new LRUCache<string, true>({ max: 10_000, ttl: RECENT_TOKEN_MS });

  async function checkToken(token: string | undefined): Promise<Admission<Context>> {
    if (!token) return { refusal: invalidToken('Send a token as Authorization: Bearer TOKEN.', resourceMetadataUrl) };
    const caller = await authenticate(token);
    if (!caller) return { refusal: invalidToken('The token is unknown, expired or revoked.', resourceMetadataUrl) };
    return { caller, token };
  }

  async function checkRecentToken(token: string | undefined, hash: string): Promise<Admission<Context>> {
    const admission = await checkToken(token);
    if ('refusal' in admission) {
      recentTokens.delete(hash);
      await knownTokens.delete(hash);
    }
    return admission;
  }

  /** Counts the attempt against the address first, and takes that back if the token is valid. */
  async function checkOtherToken(
    token: string | undefined,
    hash: string,
    address: string,
  ): Promise<Admission<Context>> {
    const wait = await addressLimit.take(address);
    const isOverLimit = wait > 0;
    const isBlocked = isOverLimit && !(await knownTokens.has(hash));
    if (isBlocked) return { refusal: tooManyRequests(`${rateLimit} requests a minute without a valid token`, wait) };

    const admission = await checkToken(token);
    if ('refusal' in admission) {
      // It got past the limit as a known token, and must not do so again.
      if (isOverLimit) await knownTokens.delete(hash);
      return admission;
    }
    recentTokens.set(hash, true);
    await Promise.all([knownTokens.add(hash), addressLimit.giveBack(address)]);
    return admission;
  }

  return async (request, connection) => {
    const refusal = refuseForeignSite(request, publicUrl);
    if (refusal) return { refusal };

    const token = bearerTokenOf(request);
    const hash = sha256(token ?? '');
    const admission = recentTokens.has(hash)
      ? await checkRecentToken(token, hash)
      : await checkOtherToken(token, hash, senderAddress(request, connection.address, trustedHops));
    if ('refusal' in admission) return admission;

    const wait = await callerLimit.take(admission.caller.key);
    if (wait > 0) return { refusal: tooManyRequests(`${rateLimit} requests a minute for each token`, wait) };
    return admission;
  };
}
