import { describe, expect, test } from 'vitest';
import { callNamed, configOf, connectionTo, inMemory, withBrowser } from '../support/client.ts';
import { sessionServer } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { startIssuer, startResource } from '../support/issuer.ts';

const SAVED = 'saved in s1';

/** `use` returns the result's text, or the failure's. Each use is a new connection, on the same store. */
async function setUp(ofIssuer, ofResource) {
  const issuer = await startIssuer(ofIssuer);
  const server = await startResource(issuer, ofResource);
  const alone = inMemory();
  const attended = withBrowser(alone);
  async function use(scopes, options = attended) {
    const config = await configOf({ url: server.url });
    const connection = connectionTo({ ...config, oauth: scopes && { scopes } }, options);
    return callNamed(connection, 'save').then(({ content }) => content[0].text, String);
  }
  const scopesAsked = () => attended.pages.map((page) => page.searchParams.get('scope'));
  const saved = async () => (await alone.oauth.store.getTokens(server.url))?.tokens;
  return { issuer, server, use, alone, scopesAsked, saved };
}

describe('null in what OAuth sends', () => {
  test('is read as absent, in both kinds of metadata, the registration, the tokens and an error', async () => {
    const { issuer, use, saved, alone } = await setUp(
      {
        metadata: { scopes_supported: null, revocation_endpoint: null, client_id_metadata_document_supported: null },
        registration: { client_secret: null, client_secret_expires_at: null, logo_uri: null, redirect_uris: null },
        tokens: { refresh_token: null, expires_in: null, scope: null, id_token: null, error: null },
        error: { error_description: null, error_uri: null },
      },
      { metadata: { scopes_supported: null, resource_name: null } },
    );
    expect(await use()).toBe(SAVED);
    expect(await saved()).toEqual({ access_token: 'a1', token_type: 'Bearer', issuer: issuer.origin });

    issuer.tokens = {};
    issuer.access.clear();
    expect(await use()).toBe(SAVED);
    issuer.tokens = { refresh_token: null };
    issuer.access.clear();
    expect(await use(undefined, alone)).toBe(SAVED);
    expect(await saved(), 'a refresh keeps the refresh token').toMatchObject({
      access_token: 'a3',
      refresh_token: 'r2',
    });

    issuer.access.clear();
    expect(await use(undefined, alone)).toContain('needs a sign-in');
    expect(await saved(), 'invalid_grant was understood').toBeUndefined();
  });

  test.each([
    [
      'resource metadata',
      'authorization_servers is a string, not a list',
      { metadata: null },
      { metadata: { authorization_servers: 'x' } },
    ],
    ['authorization server metadata', 'token_endpoint is missing', { metadata: { token_endpoint: null } }, {}],
    ['registration response', 'client_id is a number, not a string', { registration: { client_id: 7 } }, {}],
    ['token response', 'access_token is missing', { tokens: { access_token: null } }, {}],
  ])('where the %s cannot be read, the failure says that %s', async (kind, problem, ofIssuer, ofResource) => {
    const { use } = await setUp(ofIssuer, ofResource);
    expect(await use()).toMatch(new RegExp(`\\[auth\\] The ${kind} from http\\S+ can't be read: ${problem}\\.\n`));
  });

  test('a refresh that cannot be read says so, and does not ask for a sign-in', async () => {
    const { issuer, use, alone } = await setUp();
    await use();
    issuer.access.clear();
    issuer.tokens = { token_type: null };
    expect(await use(undefined, alone)).toContain('token_type is missing');
  });
});

test('an issuer that is down, or that answers with a web page, is reported in plain words', async () => {
  const [gone, page] = [
    await serveOnLoopback(),
    await serveOnLoopback((_, response) => response.writeHead(503).end('<p>Back soon')),
  ];
  gone.stop();
  const { issuer, use } = await setUp({ metadata: { token_endpoint: gone.origin } });
  expect(await use()).toContain("The sign-in failed: its server can't be reached (ECONNREFUSED).");
  issuer.metadata = { token_endpoint: page.origin };
  expect(await use()).toContain('The sign-in failed: HTTP 503: <p>Back soon\n');
});

describe('PKCE', () => {
  test.each([
    ['lacks code_challenge_methods_supported', { code_challenge_methods_supported: undefined }],
    ['has null there', { code_challenge_methods_supported: null }],
    ['lists no method', { code_challenge_methods_supported: [] }],
    ['lists only plain', { code_challenge_methods_supported: ['plain'] }],
    ['is not published', null],
  ])('a sign-in is refused, with no registration and no page, when the metadata %s', async (_, metadata) => {
    const { issuer, use, scopesAsked } = await setUp({ metadata });
    expect(await use()).toMatch(/\[auth\] The sign-in is refused.*code_challenge_methods_supported/);
    expect({ registrations: issuer.registrations, pages: scopesAsked() }).toEqual({ registrations: 0, pages: [] });
  });

  test('a saved sign-in is still refreshed, but is not replaced by a new one', async () => {
    const { issuer, use, scopesAsked } = await setUp();
    await use();
    issuer.metadata = { code_challenge_methods_supported: undefined };
    issuer.access.clear();
    expect(await use()).toBe(SAVED);
    issuer.access.clear();
    issuer.refresh.clear();
    expect(await use()).toContain('The sign-in is refused');
    expect(scopesAsked()).toHaveLength(1);
  });

  test('a server of 2025-03-26 with no metadata at all signs in at the default paths, with S256', async () => {
    const server = await sessionServer((_, response, { url }) => {
      if (url !== '/register') return response.writeHead(url === '/mcp' ? 401 : 404).end();
      return response.writeHead(201).end('{"client_id":"c","redirect_uris":[]}');
    });
    const options = withBrowser(inMemory(), () => Promise.reject(new Error('The page was opened')));
    await expect(connectionTo(await configOf({ url: server.url }), options).connect()).rejects.toThrow(
      'page was opened',
    );
    expect(options.pages[0].href).toMatch(/\/authorize\?.*code_challenge_method=S256/);
  });
});

test.each([
  ['', '/', SAVED],
  ['/', '', SAVED],
  ['', '//', 'Issuer mismatch'],
  ['', '/other', 'Issuer mismatch'],
  ['', '.test/', 'Issuer mismatch'],
])('an issuer that is listed as HOST%s, and calls itself HOST%s: %s', async (listed, own, outcome) => {
  const { issuer, server, use, alone } = await setUp();
  server.metadata = { authorization_servers: [issuer.origin + listed] };
  issuer.metadata = { issuer: issuer.origin + own };
  expect(await use()).toContain(outcome);
  issuer.access.clear();
  if (outcome === SAVED) expect(await use(undefined, alone), 'a refresh').toBe(SAVED);
  else expect(issuer.registrations).toBe(0);
});

describe("an entry's scopes", () => {
  const ALL = ['read', 'write', 'admin'];
  const offeringAll = (ofIssuer = {}, ofResource = {}) =>
    setUp(
      { metadata: { scopes_supported: [...ALL, 'offline_access'] }, ...ofIssuer },
      { metadata: { scopes_supported: ALL }, ...ofResource },
    );

  test.each([
    ['the server lists more', ['read'], 'Bearer', 'read'],
    ['its 401 names more', ['read'], 'Bearer scope="read write"', 'read'],
    ['they are an empty list', [], 'Bearer scope="write"', null],
    ['there are none', undefined, 'Bearer', 'read write admin offline_access'],
  ])('decide what is registered and asked for when %s', async (_, scopes, challenge, expected) => {
    const { issuer, use, alone, scopesAsked } = await offeringAll({}, { challenge });
    expect(await use(scopes)).toBe(SAVED);
    expect(scopesAsked()).toEqual([expected]);
    expect(issuer.registered.map(({ scope = null, grant_types }) => [scope, grant_types])).toEqual([
      [expected, ['authorization_code', 'refresh_token']],
    ]);
    issuer.access.clear();
    expect(await use(scopes, alone), 'a refresh').toBe(SAVED);
  });

  test('are not widened by a 403, until the entry allows it', async () => {
    const { use, scopesAsked } = await offeringAll({}, { needs: 'write' });
    expect(await use(['read'])).toMatch(/needs the scope "write" \(HTTP 403\).*oauth\.scopes/);
    expect(scopesAsked()).toEqual(['read']);
    expect(await use(['read', 'write'])).toBe(SAVED);
    expect(scopesAsked()).toEqual(['read', 'read write']);
  });

  test.each([
    ['was granted more', 'read write'],
    ['does not say what it was granted', undefined],
  ])('keep a saved token that %s from being sent or refreshed', async (_, scope) => {
    const { issuer, server, use, alone, saved, scopesAsked } = await offeringAll();
    await use();
    Object.assign(await saved(), { scope });
    server.requests.length = 0;
    expect(await use(['read'], alone)).toContain('needs a sign-in');
    expect(await use(['read'])).toBe(SAVED);
    expect(scopesAsked().at(-1)).toBe('read');
    expect(new Set(server.requests.flatMap(({ headers }) => headers.authorization ?? []))).toEqual(
      new Set(['Bearer a2']),
    );
    expect(issuer.refresh.has('r1'), 'the old refresh token is unused').toBe(true);
  });

  test('refuse a new token that was granted more, but not for who signed in', async () => {
    const { issuer, use, saved } = await offeringAll({ tokens: { scope: 'read admin' } });
    expect(await use(['read'])).toContain('also granted "admin"');
    expect(await saved()).toBeUndefined();
    issuer.tokens = { scope: 'profile read email' };
    expect(await use(['read'])).toBe(SAVED);
  });
});
