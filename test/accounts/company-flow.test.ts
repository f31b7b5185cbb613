import { expect, test } from 'vitest';
import { EMAIL, newLocation, startBlog } from '../support/blog.ts';
import { locationFlags, ringi } from '../support/command.ts';
import { serveAt } from '../support/instances.ts';
import { describeWith } from '../support/needs.ts';
import { oauthApp } from '../support/oauth.ts';
import { alertIn, browserAt, CLIENT_SECRET, HANA, startCompanyBlog, startProvider } from './provider.ts';

const locationOf = (response) => response.headers.get('location');
const outcomeOf = async (response) => [response.status, alertIn(await response.text())];
const DOWN = [502, expect.stringContaining('is not answering')];

test('the request has PKCE, a state and a nonce, and the secret goes only to the token endpoint', async () => {
  const { origin, provider } = await startCompanyBlog({ publicUrl: new URL('https://blog.example') });
  const browser = browserAt(origin);
  const start = await browser.request('/admin/sign-in/company');
  const random = expect.stringMatching(/^[\w-]{43}$/);
  expect(Object.fromEntries(new URL(locationOf(start)).searchParams)).toEqual({
    client_id: 'ringi-blog',
    response_type: 'code',
    redirect_uri: 'https://blog.example/admin/sign-in/callback',
    scope: 'openid email profile',
    state: random,
    nonce: random,
    code_challenge: random,
    code_challenge_method: 'S256',
  });
  expect(start.headers.get('set-cookie')).toMatch(/Path=\/admin\/sign-in; HttpOnly; Secure; SameSite=Lax/);

  const exchanges = [];
  provider.service.on('beforeResponse', (_, { headers, body }) => exchanges.push([headers.authorization, body]));
  const done = await browser.signInAtProvider();
  expect(exchanges).toMatchObject([[`Basic ${btoa(`ringi-blog:${CLIENT_SECRET}`)}`, { code_verifier: random }]]);
  expect(done.headers.getSetCookie().at(-1)).toMatch(/^__Secure-ringi\.session_token=.*HttpOnly; Secure/);
});

test('a provider that takes the secret only in the body gets it there', async () => {
  const { provider, arrive } = await startCompanyBlog();
  const metadata = await (await fetch(`${provider.origin}/.well-known/openid-configuration`)).json();
  const onlyPost = JSON.stringify({ ...metadata, token_endpoint_auth_methods_supported: ['client_secret_post'] });
  provider.intercept = ({ url }, response) =>
    url.includes('well-known') && response.setHeader('content-type', 'application/json').end(onlyPost);
  const secrets = [];
  provider.service.on('beforeResponse', (_, { body }) => secrets.push(body.client_secret));
  expect((await arrive()).isIn).toBe(true);
  expect(secrets).toEqual([CLIENT_SECRET]);
});

test('an ID token that fails a check opens nothing', async () => {
  const { arrive, provider } = await startCompanyBlog();
  const refused = { isIn: false, problem: expect.stringContaining('could not be used') };
  for (const wrong of [{ iss: 'http://127.0.0.1:9' }, { aud: 'another-app' }, { exp: 1 }, { nonce: 'x' }, { sub: '' }])
    expect(await arrive({ ...HANA, ...wrong }), Object.keys(wrong)[0]).toMatchObject(refused);
  provider.service.once('beforeResponse', ({ body }) => {
    body.id_token = body.id_token.replace(/[^.]+$/, body.access_token.split('.')[2]);
  });
  expect(await arrive(), 'signature').toMatchObject(refused);
  provider.service.once('beforeResponse', ({ body }) => delete body.id_token);
  expect(await arrive(), 'no ID token').toMatchObject(refused);
  expect((await arrive()).isIn).toBe(true);
});

test('only the browser that began a sign-in can finish it, once, and two tabs keep their own destinations', async () => {
  const { origin } = await startCompanyBlog();
  const [browser, other] = [browserAt(origin), browserAt(origin)];
  const first = await browser.visitProvider('/admin/tokens');
  const second = await browser.visitProvider('/admin/images?cursor=a%2Bb');
  await other.visitProvider();
  const ended = [400, expect.stringContaining('began in another browser')];
  expect(await outcomeOf(await other.request(first))).toEqual(ended);
  expect(await outcomeOf(await browser.request(first.replace(/&state=.*/, '')))).toEqual(ended);

  expect(locationOf(await browser.request(first))).toBe('/admin/tokens');
  expect(locationOf(await browser.request(second))).toBe('/admin/images?cursor=a%2Bb');
  expect(locationOf(await browser.request(first)), 'Back').toBe('/admin');
  await browser.post('/admin/sign-out');
  expect(await outcomeOf(await browser.request(first)), 'Back after signing out').toEqual(ended);
});

test('a sign-in leads only to the admin site, and its cookies stay small', async () => {
  const { origin } = await startCompanyBlog();
  const browser = browserAt(origin);
  const long = `/admin/authorize?state=${'s'.repeat(2800)}`;
  for (const next of [
    'https://other.example/',
    '//other.example',
    '/admin/../x',
    '/admin/sign-in/company',
    long + long,
  ])
    expect(locationOf(await browser.signInAtProvider(next)), next.slice(0, 30)).toBe('/admin');
  for (let count = 0; count < 8; count++) await browser.visitProvider(long);
  expect([...browser.cookies].join().length).toBeLessThan(6500);
  expect(locationOf(await browser.signInAtProvider(long))).toBe(long);
});

test('cancelling comes back to the sign-in page, which keeps the destination and offers another account', async () => {
  const { origin, provider } = await startCompanyBlog();
  provider.service.once('beforeAuthorizeRedirect', ({ url }) => {
    url.searchParams.delete('code');
    url.searchParams.set('error', 'access_denied');
    url.searchParams.set('error_description', 'Call this number');
  });
  const browser = browserAt(origin, { 'accept-language': 'ja' });
  const page = await (await browser.signInAtProvider('/admin/tokens')).text();
  expect(alertIn(page)).toContain('キャンセル');
  expect(page).not.toContain('Call this number');
  expect(page).toContain('action="/admin/sign-in?next=%2Fadmin%2Ftokens"');
  const another = /href="([^"]*next=%2Fadmin%2Ftokens&amp;another=1)"/.exec(page)[1].replace('&amp;', '&');
  expect(locationOf(await browser.request(another))).toContain('prompt=login');
});

test('while the provider is down the rest works, and sign-in works again once it is back', async () => {
  const site = await startCompanyBlog();
  const { provider, origin } = site;
  const browser = browserAt(origin);
  provider.intercept = (request) => request.destroy();
  expect(await outcomeOf(await browser.request('/admin/sign-in/company')), 'from the start').toEqual(DOWN);
  expect((await (await oauthApp(site)).connect()).access_token).toEqual(expect.any(String));

  provider.intercept = undefined;
  const earlier = await site.arrive();
  const callback = await browser.visitProvider('/admin/tokens');
  provider.intercept = ({ url }, response) => url === '/token' && response.writeHead(503).end('<h1>Down</h1>');
  expect(await outcomeOf(await browser.request(callback)), 'half way').toEqual(DOWN);
  provider.intercept = undefined;
  expect(locationOf(await browser.request(callback)), 'a reload').toBe('/admin/tokens');

  provider.stop();
  expect(await outcomeOf(await browserAt(origin).request('/admin/sign-in/company')), 'stopped').toEqual(DOWN);
  expect(await earlier.browser.isSignedIn()).toBe(true);
});

test('a provider that never answers holds up only its own sign-in, for ten seconds', async () => {
  const { origin, provider, signInWithPassword } = await startCompanyBlog();
  provider.intercept = () => true;
  const waiting = browserAt(origin).request('/admin/sign-in/company');
  expect(await Promise.race([waiting.then(() => 'company'), signInWithPassword().then(() => 'password')])).toBe(
    'password',
  );
  expect(await outcomeOf(await waiting)).toEqual(DOWN);
});

test("the log says why the provider refused, and neither it nor the page has the client's secret", async () => {
  const { origin, provider, logLines } = await startCompanyBlog();
  const body = { error: 'invalid_client', error_description: `${CLIENT_SECRET} has expired` };
  provider.service.once('beforeResponse', (response) => Object.assign(response, { statusCode: 401, body }));
  const browser = browserAt(origin);
  const callback = await browser.visitProvider();
  const page = await (await browser.request(callback)).text();
  expect(alertIn(page)).toContain('could not be used');
  expect(logLines.join()).toContain('invalid_client, *** has expired');
  for (const secret of [CLIENT_SECRET, /code=([^&]+)/.exec(callback)[1]])
    expect(page + logLines.join()).not.toContain(secret);
});

test('one address can make the server call the provider only so often, and stores nothing', async () => {
  const { origin, provider, blog } = await startCompanyBlog();
  const start = () => browserAt(origin).request('/admin/sign-in/company');
  for (let count = 0; count < 120; count++) await start();
  const refused = await start();
  expect(await outcomeOf(refused)).toEqual([429, expect.stringContaining('Too many sign-ins')]);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(provider.paths).toHaveLength(120);
  expect(await blog.db.selectFrom('verification').selectAll().execute()).toEqual([]);
});

test('without a provider there is no button and no endpoint', async () => {
  const { reader } = await startBlog();
  expect(await reader.text('/admin/sign-in')).not.toContain('/admin/sign-in/company');
  expect(await reader.status('/admin/sign-in/company')).toBe(404);
  expect(await reader.status('/admin/sign-in/callback')).toBe(404);
});

describeWith('postgres', 'two instances on PostgreSQL', () => {
  test('one finishes the sign-in that the other began', async () => {
    const [location, provider] = [await newLocation('postgres'), await startProvider()];
    await ringi(['admin', 'add', EMAIL, '--no-password', ...locationFlags(location)]);
    const serve = () => serveAt(location, ['--url', 'http://blog.example'], provider.env);
    const [first, second] = [await serve(), await serve()];
    const browser = browserAt(first.origin);
    expect(locationOf(await browser.request(second.origin + (await browser.visitProvider())))).toBe('/admin');
    expect(await browser.isSignedIn()).toBe(true);
  });
});
