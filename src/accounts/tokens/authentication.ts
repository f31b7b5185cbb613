import type { Agent } from '../../audit/actor.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, MINUTE, now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import { findAccessToken } from '../oauth/queries.ts';
import { type Endpoint, endpointUrl } from './endpoints.ts';
import { findToken, findTokenByHash, type Token, updateLastUse } from './queries.ts';

/** Lets secret scanners and people tell what it is. */
export const PERSONAL_PREFIX = 'ringi_';

export function tokenState(token: Token): 'active' | 'expired' | 'revoked' {
  if (token.revoked_at || token.admin_disabled_at) return 'revoked';
  return token.expires_at > now() ? 'active' : 'expired';
}

export function agentOf(token: Token | undefined): Agent | undefined {
  if (!token || tokenState(token) !== 'active') return undefined;
  return { kind: 'agent', adminId: token.admin_id, tokenId: token.id, scope: token.scope };
}

/** The token behind an OAuth access token. Read directly, since better-auth's own check is slow. */
export async function findGrant(store: Store, accessToken: string, origin: string): Promise<Token | undefined> {
  const issued = await findAccessToken(store, sha256(accessToken), now());
  if (!issued) return undefined;
  const token = await findToken(store, issued.grantId);
  const isForAllowedEndpoint = token && issued.resources.includes(endpointUrl(origin, token.endpoint));
  return isForAllowedEndpoint ? token : undefined;
}

const usesBeingSaved = new WeakMap<Store, Set<number>>();

/** To the minute, so that reading doesn't cost a flush to disk each time. The request does not wait for it. */
function saveLastUse(store: Store, { id, last_used_at }: Token): void {
  const underWay = usesBeingSaved.get(store) ?? new Set<number>();
  if ((last_used_at ?? '') >= after(now(), -MINUTE) || underWay.has(id)) return;
  usesBeingSaved.set(store, underWay.add(id));
  updateLastUse(store, id, now())
    // A full disk or a held lock is no reason to refuse a read, and the token's next request tries again.
    .catch(() => {})
    .finally(() => underWay.delete(id));
}

/** Takes a personal token or an OAuth access token, and only one that was issued for this endpoint. */
export async function authenticateToken(
  store: Store,
  secret: string,
  endpoint: Endpoint,
  origin: string,
): Promise<Agent | undefined> {
  const token = await (secret.startsWith(PERSONAL_PREFIX)
    ? findTokenByHash(store, sha256(secret))
    : findGrant(store, secret, origin));
  if (token?.endpoint !== endpoint) return undefined;
  const agent = agentOf(token);
  if (agent) saveLastUse(store, token);
  return agent;
}
