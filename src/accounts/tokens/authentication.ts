import type { Agent } from '../../audit/actor.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, MINUTE, now } from '../../base/time.ts';
import type { Blog } from '../../blog/blog.ts';
import { findGrantId } from '../oauth/queries.ts';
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
export async function findGrant(blog: Blog, accessToken: string, resource: string): Promise<Token | undefined> {
  const id = await findGrantId(blog, { hash: sha256(accessToken), resource }, now());
  return id ? findToken(blog, id) : undefined;
}

const usesBeingNoted = new WeakMap<Blog, Set<number>>();

/** To the minute, so that reading doesn't cost a flush to disk each time. The request does not wait for it. */
function noteUse(blog: Blog, { id, last_used_at }: Token): void {
  const underWay = usesBeingNoted.get(blog) ?? new Set<number>();
  if ((last_used_at ?? '') >= after(now(), -MINUTE) || underWay.has(id)) return;
  usesBeingNoted.set(blog, underWay.add(id));
  updateLastUse(blog, id, now())
    // A full disk or a held lock is no reason to refuse a read, and the token's next request tries again.
    .catch(() => {})
    .finally(() => underWay.delete(id));
}

export async function authenticateToken(blog: Blog, secret: string, resource: string): Promise<Agent | undefined> {
  const token = await (secret.startsWith(PERSONAL_PREFIX)
    ? findTokenByHash(blog, sha256(secret))
    : findGrant(blog, secret, resource));
  const agent = agentOf(token);
  if (token && agent) noteUse(blog, token);
  return agent;
}
