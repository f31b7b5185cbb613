import type { Actor, Manager } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize, may } from '../../audit/permissions.ts';
import { requiredLine } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY } from '../../base/time.ts';
import type { Accounts } from '../accounts.ts';
import { reportEndedAccess } from '../accounts.ts';
import { secretForForm } from '../form-secrets.ts';
import { MAX_NAME_LENGTH } from '../names.ts';
import { requireAdmin } from '../people/admin-queries.ts';
import { PERSONAL_PREFIX, tokenState } from './authentication.ts';
import type { Endpoint } from './endpoints.ts';
import { findToken, findTokenByHash, findTokens, insertToken, markRevoked, type Token } from './queries.ts';

export const MAX_TOKEN_DAYS = 3650;

export type ListedToken = Token & { state: ReturnType<typeof tokenState> };

interface WantedToken {
  email: string;
  name: string;
  days: number;
  scope: Token['scope'];
  endpoint?: Endpoint;
}

function mayManageTokensOf(actor: Actor, adminId: string): boolean {
  return may(actor, 'tokens.manage_all') || (actor.kind === 'person' && actor.adminId === adminId);
}

/** Those that the actor may manage. */
export async function listTokens(accounts: Accounts, actor: Actor): Promise<ListedToken[]> {
  authorize(actor, 'tokens.manage_own');
  return (await findTokens(accounts))
    .filter(({ admin_id }) => mayManageTokensOf(actor, admin_id))
    .map((token) => ({ ...token, state: tokenState(token) }));
}

/** Returns the token itself, which only the same form can get again: only its hash is stored. */
export async function issueToken(
  accounts: Accounts,
  manager: Manager,
  { email, name, days, scope, endpoint = 'blog' }: WantedToken,
  formKey?: string,
): Promise<string> {
  authorize(manager, 'tokens.manage_own');
  return change(accounts, manager, async ({ tx, at, record }) => {
    if (!Number.isInteger(days) || days < 1 || days > MAX_TOKEN_DAYS) {
      throw new Refusal('token.days', { count: MAX_TOKEN_DAYS }, 'invalid', 'days');
    }
    const admin = await requireAdmin(tx, email);
    if (!mayManageTokensOf(manager, admin.id)) throw new Refusal('token.not_own', {}, 'forbidden');
    if (admin.disabled_at) throw new Refusal('admin.disabled', { email: admin.email }, 'conflict');
    const values = ['token', email, name, days, scope, endpoint];
    const secret = PERSONAL_PREFIX + (await secretForForm(tx, manager, formKey, values));
    const earlier = await findTokenByHash(tx, sha256(secret));
    if (earlier && tokenState(earlier) === 'active') return secret;
    if (earlier) throw new Refusal('token.form_used', {}, 'conflict');
    const id = await insertToken(tx, {
      admin_id: admin.id,
      name: await checkField('name', () => requiredLine('name', name, MAX_NAME_LENGTH)),
      hash: sha256(secret),
      endpoint,
      scope,
      created_at: at,
      expires_at: after(at, days * DAY),
    });
    await record('token.issue', { token_id: id, email: admin.email, endpoint, scope });
    return secret;
  });
}

export async function revokeToken(accounts: Accounts, manager: Manager, id: number): Promise<void> {
  authorize(manager, 'tokens.manage_own');
  return change(accounts, manager, async (current) => {
    const token = await findToken(current.tx, id);
    if (!token) throw new Refusal('token.missing', { id }, 'not_found');
    if (!mayManageTokensOf(manager, token.admin_id)) throw new Refusal('token.not_own', {}, 'forbidden');
    await endToken(accounts, current, token);
  });
}

export async function endToken(accounts: Accounts, current: Change, token: Token): Promise<void> {
  const { tx, at, record } = current;
  const { id, name, client_id, revoked_at } = token;
  if (revoked_at) return;
  await markRevoked(tx, { id }, at);
  await reportEndedAccess(accounts, current, {
    reason: client_id ? 'app_disconnected' : 'token_revoked',
    token_id: id,
  });
  await record(client_id ? 'app.disconnect' : 'token.revoke', { token_id: id, name });
}
