// The part of OAuth that apps call without a person: of better-auth's endpoints, only these are ever reached.

import { checkStorable } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { Accounts } from '../accounts.ts';
import { type Auth, type AuthOptions, REFRESH_DAYS } from '../better-auth.ts';
import { agentOf, findGrant } from '../tokens/authentication.ts';
import { updateExpiry } from '../tokens/queries.ts';
import { deleteUnused } from './queries.ts';

const MAX_DEPTH = 64;

export interface OAuthServer extends AuthOptions {
  accounts: Accounts;
  auth: Auth;
}

export function deleteUnusedRecords(accounts: Accounts): Promise<void> {
  return deleteUnused(accounts, now(), after(now(), -DAY));
}

/** Without the caller's cookies, and without a DPoP proof, which the MCP endpoint would not check. */
async function post(
  { auth, publicUrl }: OAuthServer,
  path: string,
  body: URLSearchParams | object,
  authorization?: string,
): Promise<Response> {
  const isForm = body instanceof URLSearchParams;
  const headers = { ...(authorization && { authorization }), ...(!isForm && { 'content-type': 'application/json' }) };
  return (await auth()).handler(
    new Request(publicUrl.origin + path, { method: 'POST', headers, body: isForm ? body : JSON.stringify(body) }),
  );
}

/** Some libraries write a field that is not set as null or as an empty list, which better-auth refuses. */
function isUnset(value: unknown): boolean {
  return value === null || (Array.isArray(value) && !value.length);
}

function checkMetadata(name: string, value: unknown, depth = 1): void {
  if (depth > MAX_DEPTH) throw new Refusal('app.too_deep', { depth: MAX_DEPTH });
  if (typeof value === 'string') checkStorable(name, value);
  else for (const item of Object.values(value ?? {})) checkMetadata(name, item, depth + 1);
}

export async function registerClient(
  server: OAuthServer,
  // Apps name scopes of their own here, and a person chooses the scope later anyway.
  { scope: _, ...metadata }: Record<string, unknown>,
): Promise<Response> {
  const fields = Object.entries(metadata).filter(([, value]) => !isUnset(value));
  for (const [name, value] of fields) checkMetadata(name, value);
  await deleteUnusedRecords(server.accounts);
  return post(server, '/oauth2/register', Object.fromEntries(fields));
}

export async function issueTokens(
  server: OAuthServer,
  form: URLSearchParams,
  authorization?: string,
): Promise<Response> {
  // A grant keeps the scope that the person gave it, and the answer names it.
  form.delete('scope');
  // It keeps its endpoint too: better-auth refuses a `resource` that the code or the refresh token does not have.
  const response = await post(server, '/oauth2/token', form, authorization);
  if (!response.ok) return response;
  const { access_token } = (await response.clone().json()) as { access_token: string };
  // Checked last, so that no disconnect can slip in between the check and the issue.
  const agent = agentOf(await findGrant(server.accounts, access_token, server.publicUrl.origin));
  if (!agent) throw new Refusal('app.disconnected', {}, 'forbidden');
  await updateExpiry(server.accounts, agent.tokenId, after(now(), REFRESH_DAYS * DAY));
  await deleteUnusedRecords(server.accounts);
  return response;
}

export function revokeOwnToken(server: OAuthServer, form: URLSearchParams, authorization?: string): Promise<Response> {
  return post(server, '/oauth2/revoke', form, authorization);
}
