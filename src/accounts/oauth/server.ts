// The part of OAuth that apps call without a person: of better-auth's endpoints, only these are ever reached.

import { exactText } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { Blog } from '../../blog/blog.ts';
import { type Auth, type AuthOptions, REFRESH_DAYS } from '../better-auth.ts';
import { agentOf, findGrant } from '../tokens/authentication.ts';
import { updateExpiry } from '../tokens/queries.ts';
import { deleteUnused } from './queries.ts';

const MAX_DEPTH = 64;

export interface OAuthServer extends AuthOptions {
  blog: Blog;
  auth: Auth;
}

export function forgetUnused(blog: Blog): Promise<void> {
  return deleteUnused(blog, now(), after(now(), -DAY));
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

function checkStorable(name: string, value: unknown, depth = 1): void {
  if (depth > MAX_DEPTH) throw new Refusal(`JSON may be nested at most ${MAX_DEPTH} deep.`);
  if (typeof value === 'string') exactText(name, value, Infinity);
  else for (const item of Object.values(value ?? {})) checkStorable(name, item, depth + 1);
}

export async function registerClient(
  server: OAuthServer,
  // Apps name scopes of their own here, and a person chooses the scope later anyway.
  { scope: _, ...metadata }: Record<string, unknown>,
): Promise<Response> {
  const fields = Object.entries(metadata).filter(([, value]) => !isUnset(value));
  for (const [name, value] of fields) checkStorable(name, value);
  await forgetUnused(server.blog);
  return post(server, '/oauth2/register', Object.fromEntries(fields));
}

export async function issueTokens(
  server: OAuthServer,
  form: URLSearchParams,
  authorization?: string,
): Promise<Response> {
  // A grant keeps the scope that the person gave it, and the answer names it.
  form.delete('scope');
  const response = await post(server, '/oauth2/token', form, authorization);
  if (!response.ok) return response;
  const { access_token } = (await response.clone().json()) as { access_token: string };
  // Checked last, so that no disconnect can slip in between the check and the issue.
  const agent = agentOf(await findGrant(server.blog, access_token, server.resource));
  if (!agent) throw new Refusal('This app was disconnected. Sign in again.', 'forbidden');
  await updateExpiry(server.blog, agent.tokenId, after(now(), REFRESH_DAYS * DAY));
  await forgetUnused(server.blog);
  return response;
}

export function revokeOwnToken(server: OAuthServer, form: URLSearchParams, authorization?: string): Promise<Response> {
  return post(server, '/oauth2/revoke', form, authorization);
}
