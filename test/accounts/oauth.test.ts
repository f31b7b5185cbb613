import dns from 'node:dns/promises';
import { EventEmitter } from 'node:events';
import https from 'node:https';
import { syncBuiltinESMExports } from 'node:module';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { disableAdmin } from '../../src/accounts/people/admins.ts';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { DAY, EMAIL, setClock, startBlog } from '../support/blog.ts';
import { connectOverHttp, postMessage } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';
import { CALLBACK, oauthApp, register } from '../support/oauth.ts';

const statusOf = async ({ endpoint }, { access_token }) => (await postMessage(endpoint, access_token)).status;

onEachDatabase((database) => {
  test('an app that was allowed drafts under its own name, and cannot publish', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const answer = await app.answer({ scope: 'publish admin write' });
    expect(answer).toMatchObject({ iss: site.origin, state: 's' });
    const tokens = await app.exchange(answer);
    expect(tokens.scope).toBe('read write offline_access');

    const { call } = await connectOverHttp(site.endpoint, tokens.access_token);
    await call('create_article', { title: 'Hello', body: 'words' });
    const { review_url, state } = await call('publish_article', { id: 1, revision: 1 });
    expect([state, await site.reader.status('/articles/hello')]).toEqual(['pending', 404]);
    expect(await app.admin.text(review_url)).toContain('through the token “<bdi>Notes</bdi>”');
    expect(await app.admin.text('/admin/audit?action=app.connect')).toContain('<bdi>Notes</bdi>');
    expect(await statusOf(site, { access_token: tokens.refresh_token })).toBe(401);
    expect(await app.admin.text(app.url({ prompt: 'none' }))).toContain('asks to use this blog');
  });

  test('a wrong verifier, another redirect, another resource and a reused code are each refused', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const errorOf = async (fields) => (await app.exchange(await app.answer(), fields)).error;
    expect(await errorOf({ code_verifier: 'w'.repeat(43) })).toBe('invalid_grant');
    expect(await errorOf({ redirect_uri: `${CALLBACK}/other` })).toBe('invalid_grant');
    expect(await errorOf({ resource: 'https://other.example/api/mcp' })).toBe('invalid_target');
    expect(await errorOf({ client_id: (await oauthApp(site)).client_id })).toBe('invalid_grant');

    const answer = await app.answer();
    const tokens = await app.exchange(answer);
    expect(await statusOf(site, tokens)).toBe(200);
    expect(await authenticateToken(site.blog, tokens.access_token, 'blog', 'https://moved.example')).toBeUndefined();
    expect((await app.exchange(answer)).error).toBe('invalid_grant');
    expect(await statusOf(site, tokens)).toBe(401);
  });

  test('refresh tokens rotate and outlast a sign-out, and an old one that comes back ends them all', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const first = await app.connect();
    await app.admin.post('/admin/sign-out');
    let latest = first;
    for (const _ of [1, 2]) {
      setClock(Date.now() + 20 * DAY);
      expect(await statusOf(site, latest)).toBe(401);
      latest = await app.refresh(latest, { scope: 'read write' });
      expect(await statusOf(site, latest)).toBe(200);
    }
    const next = await app.refresh(latest);
    expect(next.refresh_token).not.toBe(latest.refresh_token);
    expect((await app.refresh(latest)).refresh_token).toBe(next.refresh_token);
    setClock(Date.now() + 60_000);
    expect((await app.refresh(latest)).error).toBe('invalid_grant');
    expect([await statusOf(site, next), (await app.refresh(next)).error]).toEqual([401, 'invalid_grant']);
  });

  test('a disconnect ends that connection at once, codes too, and disabling the admin ends the rest', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const [first, unused, other] = [await app.connect(), await app.answer(), await app.connect()];
    for (const id of [2, 3]) await app.admin.post(`/admin/connect/${id}/disconnect`);
    expect([await statusOf(site, first), (await app.refresh(first)).error]).toEqual([401, 'invalid_grant']);
    expect((await app.exchange(unused)).error).toBe('invalid_grant');
    expect(await statusOf(site, other)).toBe(200);
    await site.secondAgent();
    await disableAdmin(site.blog, OPERATOR, EMAIL);
    expect([await statusOf(site, other), (await app.refresh(other)).error]).toEqual([401, 'invalid_grant']);
  });

  test('an app is listed from the consent until it gives its token back', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const listed = async () => (await app.admin.text('/admin/connect')).match(/\d+(?=\/disconnect)/g);
    const answer = await app.answer();
    expect(await listed()).toEqual(['2']);
    const tokens = await app.exchange(answer);
    await app.connect();
    setClock(Date.now() + DAY);
    await app.post('/oauth2/revoke', { token: tokens.refresh_token });
    expect(await listed()).toEqual(['3']);
  });

  test('a registration may leave fields empty, and one that cannot be stored is refused', async () => {
    const site = await startBlog({ database });
    expect((await register(site, { logo_uri: null, contacts: [] })).status).toBe(201);
    for (const metadata of [{ client_name: 'a\0b' }, { contacts: ['a\0b'] }]) {
      const response = await register(site, metadata);
      expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('NUL')]);
    }
    const body = `{"other":${'['.repeat(8000)}${']'.repeat(8000)}}`;
    expect((await fetch(`${site.origin}/oauth2/register`, { method: 'POST', body })).status).toBe(400);
    const app = await oauthApp(site, 'a\0b');
    expect(await app.admin.status(app.url())).toBe(400);
    expect((await app.refresh({ refresh_token: 'a\0b' })).error).toMatch(/^invalid_/);
  });

  test('a registration that nobody allowed expires after a day', async () => {
    const site = await startBlog({ database });
    const [used, unused] = [await oauthApp(site), await oauthApp(site)];
    await used.connect();
    setClock(Date.now() + DAY + 5000);
    expect(await used.admin.status(used.url())).toBe(200);
    expect(await unused.admin.text(unused.url())).toContain('client not found');
  });
});

test.each([
  ['the person chose', {}, { scope: 'read' }],
  ['the app asked for', { scope: 'read' }, { scope: 'write' }],
])('a read grant that %s cannot call a write', async (_, query, fields) => {
  const site = await startBlog();
  const { access_token, scope } = await (await oauthApp(site)).connect(query, fields);
  const params = { name: 'create_article', arguments: { title: 'a', body: 'b' } };
  const response = await postMessage(site.endpoint, access_token, { method: 'tools/call', params });
  expect([scope, response.status]).toEqual(['read offline_access', 403]);
  expect(response.headers.get('www-authenticate')).toMatch(/insufficient_scope.*scope="write", resource_metadata=/);
});

test.each([
  [{ redirect_uri: 'https://elsewhere.example/callback' }, 'invalid redirect uri'],
  [{ resource: 'https://other.example/api/mcp' }, 'error=invalid_target'],
  [{ code_challenge_method: 'plain' }, 'error=invalid_request'],
  [{ code_challenge: undefined, code_challenge_method: undefined }, 'error=invalid_request'],
])('a request with %j gets no code and no redirect', async (query, reason) => {
  const app = await oauthApp(await startBlog());
  const response = await app.admin.post(app.url(query), { answer: 'allow' });
  expect(response.status).toBe(400);
  expect(await response.text()).toContain(reason);
});

test('only a signed-in person on the consent page can say yes, and a no reaches the app', async () => {
  const site = await startBlog();
  const app = await oauthApp(site);
  expect((await site.reader.post(app.url(), { answer: 'allow' })).headers.get('location')).toMatch(/^\/admin\/sign-in/);
  expect((await app.admin.post(app.url(), { answer: 'allow' }, { origin: 'https://evil.example' })).status).toBe(403);
  expect(await app.answer({}, { answer: 'deny' })).toMatchObject({ error: 'access_denied', iss: site.origin });
  for (const path of ['/oauth2/consent', '/oauth2/create-client', '/sign-up/email'])
    expect((await app.admin.post(path)).status).toBe(404);
});

test('an app of the oldest revision, with a secret and no resource, connects and can give its token back', async () => {
  const site = await startBlog();
  const metadata = { token_endpoint_auth_method: 'client_secret_post', scope: 'its-own' };
  const { client_id, client_secret } = await (await register(site, metadata)).json();
  const app = await oauthApp(site, client_id);
  const tokens = await app.exchange(await app.answer({ resource: undefined }), { resource: undefined, client_secret });
  expect(await statusOf(site, tokens)).toBe(200);
  await app.post('/oauth2/revoke', { token: tokens.refresh_token, client_secret });
  expect(await statusOf(site, tokens)).toBe(401);
});

test("an app's refreshed tokens share one rate limit, and registration has its own", async () => {
  const site = await startBlog({ rateLimit: 40 });
  const app = await oauthApp(site);
  const first = await app.connect();
  for (let count = 0; count < 40; count++) expect(await statusOf(site, first)).toBe(200);
  expect(await statusOf(site, await app.refresh(first))).toBe(429);
  for (let count = 1; count < 30; count++) expect((await register(site)).status).toBe(201);
  expect(Number((await register(site)).headers.get('retry-after'))).toBeGreaterThan(3000);
});

test.each(['javascript:alert(1)', 'http://plain.example/callback'])(
  '%s cannot be registered as a redirect',
  async (uri) => {
    expect((await register(await startBlog(), { redirect_uris: [uri] })).status).toBe(400);
  },
);

test("an app's own scheme is shown, so that it can't pass for a web site", async () => {
  const site = await startBlog();
  const redirect_uri = 'httpie://example.com/callback';
  const app = await oauthApp(site, (await (await register(site, { redirect_uris: [redirect_uri] })).json()).client_id);
  expect(await app.admin.text(app.url({ redirect_uri }))).toContain('<strong>httpie://example.com</strong>');
});

test('behind HTTPS, a 401 leads to metadata at every well-known path, and all of it names the public address', async () => {
  const origin = 'https://blog.example.com';
  const site = await startBlog({ publicUrl: new URL(origin) });
  const challenge = (await postMessage(site.endpoint)).headers.get('www-authenticate');
  expect(challenge).toContain(
    `scope="read write", resource_metadata="${origin}/.well-known/oauth-protected-resource/api/mcp"`,
  );
  const read = async (path) => JSON.parse(await site.reader.text(path));
  for (const suffix of ['', '/api/mcp']) {
    expect(await read(`/.well-known/oauth-protected-resource${suffix}`)).toMatchObject({
      resource: `${origin}/api/mcp`,
      authorization_servers: [origin],
    });
    for (const name of ['oauth-authorization-server', 'openid-configuration']) {
      for (const path of [`/.well-known/${name}${suffix}`, `${suffix}/.well-known/${name}`])
        expect(await read(path)).toMatchObject({ issuer: origin, token_endpoint: `${origin}/oauth2/token` });
    }
  }
  const app = await oauthApp(site);
  const answer = await app.answer();
  expect([answer.iss, await statusOf(site, await app.exchange(answer))]).toEqual([origin, 200]);
});

test('over plain HTTP beyond loopback, OAuth is not offered', async () => {
  const site = await startBlog({ publicUrl: new URL('http://blog.example.com') });
  expect((await postMessage(site.endpoint)).headers.get('www-authenticate')).not.toContain('resource_metadata');
  expect([await site.reader.status('/.well-known/oauth-authorization-server'), (await register(site)).status]).toEqual([
    404, 404,
  ]);
});

describe('a client whose id is the URL of its metadata', () => {
  const ID = 'https://app.example.com/client.json';
  const PUBLIC = '93.184.215.14';

  /** Stands in for the resolver and for HTTPS, so that nothing leaves the process. */
  function standIn(addresses, { document, ...response } = {}) {
    const fetched = [];
    vi.spyOn(dns, 'lookup').mockImplementation(async () =>
      addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
    );
    vi.spyOn(https, 'request').mockImplementation((url, { lookup }, answer) => {
      lookup(url.hostname, {}, (_, address) => fetched.push(`${url} at ${address}`));
      const body = JSON.stringify({
        client_id: ID,
        client_name: '<b>Notes</b>',
        redirect_uris: [CALLBACK],
        token_endpoint_auth_method: 'none',
        ...document,
      });
      const head = { statusCode: 200, headers: { 'content-type': 'application/json' }, ...response };
      return Object.assign(new EventEmitter(), {
        end: () => answer(Object.assign(Readable.from([Buffer.from(body)]), head)),
      });
    });
    syncBuiltinESMExports();
    onTestFinished(() => {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    });
    return fetched;
  }

  onEachDatabase((database) => {
    test('needs no registration, and is shown with the host that published it', async () => {
      const fetched = standIn([PUBLIC]);
      const site = await startBlog({ database });
      const app = await oauthApp(site, ID);
      expect(await app.admin.text(app.url())).toMatch(
        /&lt;b&gt;Notes.*published by <strong>app.example.com.*127.0.0.1:9/s,
      );
      expect(await statusOf(site, await app.connect())).toBe(200);
      expect(fetched).toEqual([`${ID} at ${PUBLIC}`]);
    });
  });

  test('may list a loopback redirect without its port, and grants that are not offered', async () => {
    const grant_types = ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'];
    standIn([PUBLIC], { document: { redirect_uris: ['http://localhost/callback'], grant_types } });
    const site = await startBlog();
    const app = await oauthApp(site, ID);
    const redirect = { redirect_uri: 'http://localhost:9/callback' };
    expect(await statusOf(site, await app.exchange(await app.answer(redirect), redirect))).toBe(200);
  });

  test.each([
    [ID, ['10.0.0.5']],
    [ID, [PUBLIC, '127.0.0.1']],
    [ID, ['::ffff:192.168.0.1']],
    [ID, ['fd00::1']],
    ['https://localhost/client.json', ['127.0.0.1']],
    ['http://app.example.com/client.json', [PUBLIC]],
  ])('%s at %j is never fetched', async (id, addresses) => {
    const fetched = standIn(addresses);
    const app = await oauthApp(await startBlog(), id);
    expect([await app.admin.status(app.url()), fetched]).toEqual([400, []]);
  });

  test.each([
    ['names another id', { document: { client_id: 'https://other.example.com/client.json' } }],
    ['has a NUL in its name', { document: { client_name: 'a\0b' } }],
    ['lacks the redirect', { document: { redirect_uris: ['https://app.example.com/callback'] } }],
    ['is a redirect', { statusCode: 302, headers: { location: 'https://other.example.com/client.json' } }],
  ])('is refused if the document %s', async (_, response) => {
    const fetched = standIn([PUBLIC], response);
    const app = await oauthApp(await startBlog(), ID);
    expect([await app.admin.status(app.url()), fetched.length]).toEqual([400, 1]);
  });
});
