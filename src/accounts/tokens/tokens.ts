import { supersedePending } from '../../approvals/queries.ts';
import type { Manager } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { LIMITS, requiredLine } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY } from '../../base/time.ts';
import type { Blog } from '../../blog/blog.ts';
import { secretForForm } from '../form-secrets.ts';
import { requireAdmin } from '../people/admins.ts';
import { PERSONAL_PREFIX, tokenState } from './authentication.ts';
import { findToken, findTokenByHash, findTokens, insertToken, markRevoked, type Token } from './queries.ts';

export const MAX_TOKEN_DAYS = 3650;

export type ListedToken = Token & { state: ReturnType<typeof tokenState> };

export async function listTokens(blog: Blog): Promise<ListedToken[]> {
  return (await findTokens(blog)).map((token) => ({ ...token, state: tokenState(token) }));
}

/** Returns the token itself, which only the same form can get again: only its hash is stored. */
export function issueToken(
  blog: Blog,
  manager: Manager,
  { email, name, days, scope }: { email: string; name: string; days: number; scope: Token['scope'] },
  formKey?: string,
): Promise<string> {
  return change(blog, manager, async ({ tx, at, record }) => {
    if (!Number.isInteger(days) || days < 1 || days > MAX_TOKEN_DAYS) {
      throw new Refusal(`A token lasts 1 to ${MAX_TOKEN_DAYS} whole days.`, 'invalid', 'days');
    }
    const admin = await requireAdmin(tx, email);
    if (admin.disabled_at) throw new Refusal(`${admin.email} is disabled. See ringi admin enable.`, 'conflict');
    const secret = PERSONAL_PREFIX + (await secretForForm(tx, manager, formKey, ['token', email, name, days, scope]));
    const earlier = await findTokenByHash(tx, sha256(secret));
    if (earlier && tokenState(earlier) === 'active') return secret;
    if (earlier) throw new Refusal('This form already made a token, which has since ended.', 'conflict');
    const id = await insertToken(tx, {
      admin_id: admin.id,
      name: await checkField('name', () => requiredLine('name', name, LIMITS.name)),
      hash: sha256(secret),
      scope,
      created_at: at,
      expires_at: after(at, days * DAY),
    });
    await record('token.issue', { token_id: id, email: admin.email, scope });
    return secret;
  });
}

export function revokeToken(blog: Blog, manager: Manager, id: number): Promise<void> {
  return change(blog, manager, async (current) => {
    const token = await findToken(current.tx, id);
    if (!token) throw new Refusal(`There is no token ${id}. See ringi token list.`, 'not_found');
    await endToken(current, token);
  });
}

export async function endToken({ tx, at, record }: Change, { id, name, client_id, revoked_at }: Token): Promise<void> {
  if (revoked_at) return;
  await markRevoked(tx, { id }, at);
  await supersedePending(tx, { token_id: id }, client_id ? 'app_disconnected' : 'token_revoked', at);
  await record(client_id ? 'app.disconnect' : 'token.revoke', { token_id: id, name });
}
