import { sha256 } from '../../base/secrets.ts';
import { findTokenByHash, type Token, updateLastUse } from '../store/tokens.ts';
import type { Agent } from './actor.ts';
import type { Blog } from './blog.ts';
import { after, MINUTE, now } from './time.ts';

export function tokenState(token: Token): 'active' | 'expired' | 'revoked' {
  if (token.revoked_at || token.admin_disabled_at) return 'revoked';
  return token.expires_at > now() ? 'active' : 'expired';
}

export function agentOf(token: Token | undefined): Agent | undefined {
  if (!token || tokenState(token) !== 'active') return undefined;
  return { kind: 'agent', adminId: token.admin_id, tokenId: token.id, scope: token.scope };
}

export async function authenticateToken(blog: Blog, secret: string): Promise<Agent | undefined> {
  const token = await findTokenByHash(blog, sha256(secret));
  const agent = agentOf(token);
  // To the minute, so that reading doesn't cost a flush to disk each time.
  if (agent && (token?.last_used_at ?? '') < after(now(), -MINUTE)) await updateLastUse(blog, agent.tokenId, now());
  return agent;
}
