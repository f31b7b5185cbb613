import type { Actor, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { oneLine, shorten } from '../../base/text.ts';
import { after, MINUTE, now } from '../../base/time.ts';
import type { Accounts } from '../accounts.ts';
import { CONSENT_PATH, tokenBeingGranted } from '../better-auth.ts';
import { MAX_NAME_LENGTH } from '../names.ts';
import { tokenState } from '../tokens/authentication.ts';
import { defaultEndpoint, type Endpoint, endpointUrl } from '../tokens/endpoints.ts';
import { findLatestTokenOfForm, insertToken, type Token } from '../tokens/queries.ts';
import { endToken, listTokens } from '../tokens/tokens.ts';
import { findClientName, findHeldGrantIds } from './queries.ts';
import { deleteUnusedRecords, type OAuthServer } from './server.ts';

/** As long as a code lasts. Using the code extends it. */
const UNUSED_GRANT_LIFETIME = 10 * MINUTE;

/** An app's request for access, with a client and a redirect that belong together. */
export interface AccessRequest {
  clientId: string;
  /** Whatever the app says. */
  name: string;
  /** The host that published the name, if one did. */
  publishedBy: string | undefined;
  redirect: URL;
  endpoint: Endpoint;
  scope: Token['scope'];
  signedQuery: string;
}

/** A refusal that the app should hear of too, at its own address. */
export class RefusedRequest extends Refusal<'app.bad_request'> {
  readonly answer: URL;

  constructor(answer: URL) {
    super('app.bad_request', { reason: answer.searchParams.get('error_description') ?? '' });
    this.answer = answer;
  }
}

async function nextUrl({ auth, publicUrl }: OAuthServer, path: string, cookie: string, body?: object): Promise<URL> {
  const headers = { cookie, origin: publicUrl.origin, accept: 'application/json', 'content-type': 'application/json' };
  const init = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
  const response = await (await auth()).handler(new Request(publicUrl.origin + path, init));
  const { url, error_description, message } = (await response.json()) as Record<string, string | undefined>;
  if (!url) throw new Refusal('app.bad_request', { reason: error_description ?? message ?? '' });
  return new URL(url, publicUrl);
}

/**
 * The one endpoint that a request names. better-auth would also take several, its own userinfo URL, and any resource
 * that an earlier start or another process left in the database.
 */
function requireOneEndpoint({ publicUrl, endpoints }: OAuthServer, signed: URLSearchParams, redirect: URL): Endpoint {
  const named = new Set(signed.getAll('resource'));
  const endpoint = endpoints.find((served) => named.has(endpointUrl(publicUrl.origin, served)));
  if (endpoint && named.size === 1) return endpoint;

  const urls = endpoints.map((served) => endpointUrl(publicUrl.origin, served));
  const answer = new URL(redirect);
  const state = signed.get('state');
  answer.searchParams.set('error', 'invalid_target');
  answer.searchParams.set('error_description', `name exactly one resource: ${urls.join(' or ')}`);
  if (state) answer.searchParams.set('state', state);
  answer.searchParams.set('iss', publicUrl.origin);
  throw new RefusedRequest(answer);
}

export async function readAccessRequest(
  server: OAuthServer,
  person: Person,
  given: URLSearchParams,
  cookie: string,
): Promise<AccessRequest> {
  authorize(person, 'tokens.manage_own');
  await deleteUnusedRecords(server.accounts);
  const asked = given.get('scope')?.split(' ') ?? [];
  const scope = asked.includes('read') && !asked.includes('write') ? 'read' : 'write';
  const query = new URLSearchParams(given);
  // A person is asked every time: any program on their computer can borrow the id of an app that they once allowed.
  query.set('prompt', 'consent');
  query.delete('max_age');
  query.set('scope', scopesOf(scope));
  // Clients of 2025-03-26 name none.
  if (!query.has('resource'))
    query.set('resource', endpointUrl(server.publicUrl.origin, defaultEndpoint(server.endpoints)));

  const next = await nextUrl(server, `/oauth2/authorize?${query}`, cookie);
  const reason = next.searchParams.get('error_description');
  if (next.searchParams.has('iss') && reason) throw new RefusedRequest(next);
  if (next.origin !== server.publicUrl.origin || next.pathname !== CONSENT_PATH) {
    throw new Refusal('app.unknown', { reason: String(reason) });
  }
  const clientId = next.searchParams.get('client_id') ?? '';
  const redirect = new URL(next.searchParams.get('redirect_uri') ?? '');
  const name =
    oneLine((await findClientName(server.accounts, clientId)) ?? '') || redirect.hostname || redirect.protocol;
  const publishedBy = URL.parse(clientId)?.host;
  return {
    clientId,
    name: shorten(name, MAX_NAME_LENGTH),
    publishedBy,
    redirect,
    endpoint: requireOneEndpoint(server, next.searchParams, redirect),
    scope,
    signedQuery: next.search.slice(1),
  };
}

/** `offline_access` is better-auth's name for getting a refresh token. */
function scopesOf(scope: Token['scope']): string {
  return scope === 'write' ? 'read write offline_access' : 'read offline_access';
}

interface Answer {
  request: AccessRequest;
  cookie: string;
  /** Without one, the answer is no. */
  scope: Token['scope'] | undefined;
  formKey?: string;
}

/**
 * Gives the id of a row of `tokens` like any other, so that the app meets the same limits, approvals and audit log.
 * One request has at most one row in force: the same answer again finds it, and another answer ends it.
 */
function recordAnswer(
  accounts: Accounts,
  person: Person,
  { request, scope, formKey }: Answer,
): Promise<number | undefined> {
  const form_hash = formKey && sha256(JSON.stringify([formKey, person.adminId, request.clientId, request.endpoint]));
  return change(accounts, person, async (current) => {
    const { tx, at, record } = current;
    const earlier = form_hash ? await findLatestTokenOfForm(tx, form_hash) : undefined;
    if (earlier && scope && tokenState(earlier) !== 'active') throw new Refusal('app.already_answered', {}, 'conflict');
    if (earlier && earlier.scope === scope) return earlier.id;
    if (earlier) await endToken(accounts, current, earlier);
    if (!scope) return undefined;
    const id = await insertToken(tx, {
      admin_id: person.adminId,
      name: request.name,
      client_id: request.clientId,
      redirect_uri: request.redirect.href,
      form_hash,
      endpoint: request.endpoint,
      scope,
      created_at: at,
      expires_at: after(at, UNUSED_GRANT_LIFETIME),
    });
    await record('app.connect', { token_id: id, name: request.name, endpoint: request.endpoint, scope });
    return id;
  });
}

/** Gives the address that takes the answer to the app. */
export async function answerAccessRequest(server: OAuthServer, person: Person, given: Answer): Promise<URL> {
  authorize(person, 'tokens.manage_own');
  const { request, cookie } = given;
  const answer = (body: object): Promise<URL> =>
    nextUrl(server, '/oauth2/consent', cookie, { ...body, oauth_query: request.signedQuery });
  const scope = given.scope && (request.scope === 'read' ? 'read' : given.scope);
  const id = await recordAnswer(server.accounts, person, { ...given, scope });
  if (!id || !scope) return answer({ accept: false });
  return tokenBeingGranted.run(id, () => answer({ accept: true, scope: scopesOf(scope) }));
}

/** Those that can still get in. One that signed out by itself can't, though its token has not expired. */
export async function listConnectedApps(accounts: Accounts, actor: Actor): Promise<Token[]> {
  authorize(actor, 'tokens.manage_own');
  const held = await findHeldGrantIds(accounts, now());
  const holdsOnlyCode = ({ created_at, expires_at }: Token) => expires_at <= after(created_at, UNUSED_GRANT_LIFETIME);
  return (await listTokens(accounts, actor)).filter(
    (token) => token.client_id && token.state === 'active' && (held.has(token.id) || holdsOnlyCode(token)),
  );
}
