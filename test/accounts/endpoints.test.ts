import { expect, test } from 'vitest';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { smallPng, startBlog } from '../support/blog.ts';
import { formKeyOn } from '../support/forms.ts';
import { postMessage } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';
import { oauthApp } from '../support/oauth.ts';
import { textOf } from '../support/team.ts';

const BOTH = ['blog', 'gateway'];

async function start(options) {
  const site = await startBlog({ endpoints: BOTH, ...options });
  return {
    ...site,
    urls: { blog: `${site.origin}/api/mcp`, gateway: `${site.origin}/api/gateway` },
    /** The endpoints that take this token. */
    async opens(secret) {
      const agents = await Promise.all(BOTH.map((name) => authenticateToken(site.blog, secret, name, site.origin)));
      return BOTH.filter((_, index) => agents[index]);
    },
  };
}

onEachDatabase((database) => {
  test('a personal token opens its own endpoint alone', async () => {
    const { token, newToken, opens, urls, call, reader } = await start({ database });
    const forGateway = await newToken({ endpoint: 'gateway' });
    expect(await opens(token), 'by default').toEqual(['blog']);
    expect(await opens(forGateway)).toEqual(['gateway']);
    expect((await postMessage(urls.blog, forGateway)).status, '/api/mcp').toBe(401);

    const headers = { authorization: `Bearer ${forGateway}` };
    const image = await call('upload_image', { alt: '', data_base64: await smallPng() });
    expect((await reader.request(image.url, { headers })).status, 'a private image').toBe(404);
    const upload = await reader.request(`/uploads/${forGateway}`, { method: 'PUT', headers, body: 'x' });
    expect(upload.status, 'an upload').toBe(404);
  });

  test('neither the code exchange nor a refresh moves or widens a grant', async () => {
    const site = await start({ database });
    const app = await oauthApp(site);
    const withBoth = async (fields) => {
      const resources = Object.values(site.urls).map((url) => ['resource', url]);
      const body = new URLSearchParams([...Object.entries({ client_id: app.client_id, ...fields }), ...resources]);
      return (await fetch(`${site.origin}/oauth2/token`, { method: 'POST', body })).json();
    };
    for (const [name, other] of [BOTH, BOTH.toReversed()]) {
      const [own, foreign] = [{ resource: site.urls[name] }, { resource: site.urls[other] }];
      const moved = await app.exchange(await app.answer(own), foreign);
      expect(moved.error, `a ${name} code for the ${other}`).toBe('invalid_target');
      const widened = await withBoth(app.exchangeFields(await app.answer(own)));
      expect(widened.error, `a ${name} code for both`).toBe('invalid_target');

      const tokens = await app.exchange(await app.answer(own), own);
      expect(await site.opens(tokens.access_token), name).toEqual([name]);
      expect((await app.refresh(tokens, foreign)).error, `a ${name} refresh for the ${other}`).toBe('invalid_target');
      const refreshed = await withBoth({ grant_type: 'refresh_token', refresh_token: tokens.refresh_token });
      expect(refreshed.error, `a ${name} refresh for both`).toBe('invalid_target');
      const unnamed = await app.refresh(tokens, { resource: undefined });
      expect(await site.opens(unnamed.access_token), `a ${name} refresh that names none`).toEqual([name]);
    }
  });
});

test.each([
  [BOTH, 'blog', []],
  [['gateway'], 'gateway', ['blog']],
  [['blog'], 'blog', ['gateway']],
])('%j: each has its metadata, and an app that names none gets the %s', async (endpoints, assumed, absent) => {
  const site = await start({ endpoints });
  const placesOf = (name, document) => {
    const { pathname } = new URL(site.urls[name]);
    return [`/.well-known/${document}${pathname}`, `${pathname}/.well-known/${document}`];
  };
  async function read(path) {
    const response = await site.reader.request(path);
    expect(response.headers.get('access-control-allow-origin'), path).toBe('*');
    return response.json();
  }
  for (const name of endpoints) {
    for (const path of placesOf(name, 'oauth-protected-resource'))
      expect((await read(path)).resource, path).toBe(site.urls[name]);
    for (const path of [...placesOf(name, 'oauth-authorization-server'), ...placesOf(name, 'openid-configuration')])
      expect((await read(path)).issuer, path).toBe(site.origin);
  }
  expect((await read('/.well-known/oauth-protected-resource')).resource).toBe(site.urls[assumed]);

  const app = await oauthApp(site);
  const none = { resource: undefined };
  expect(await site.opens((await app.exchange(await app.answer(none), none)).access_token)).toEqual([assumed]);

  for (const name of absent) {
    for (const path of placesOf(name, 'oauth-protected-resource'))
      expect(await site.reader.status(path), path).toBe(404);
    expect(await app.admin.text(app.url({ resource: site.urls[name] }))).toContain('error=invalid_target');
    const form = { name: 'a', days: '1', endpoint: name };
    expect((await app.admin.post('/admin/tokens', form)).status, 'a token for what is not served').toBe(400);
  }
});

test('a request names exactly one endpoint, and the consent page says which', async () => {
  const site = await start();
  const app = await oauthApp(site);
  const forGateway = { resource: site.urls.gateway };
  for (const [name, url] of Object.entries({
    both: `${app.url()}&${new URLSearchParams(forGateway)}`,
    userinfo: app.url({ resource: `${site.origin}/oauth2/userinfo` }),
  })) {
    const response = await app.admin.post(url, { answer: 'allow', scope: 'write' });
    expect(response.status, name).toBe(400);
    expect(await response.text(), name).toMatch(/callback\?error=invalid_target.*state=s&amp;iss=/);
  }

  expect(await app.admin.text(app.url())).toContain('asks to use this blog');
  const page = textOf(await app.admin.text(app.url(forGateway)));
  expect(page).toMatch(/use this gateway.*rules let through.*read-only tools of trusted servers.*No app can approve/);
  expect(page).not.toMatch(/blog|draft|publish/i);

  const form_key = await formKeyOn(app.admin, app.url());
  const first = await app.connect({}, { form_key });
  const second = await app.exchange(await app.answer(forGateway, { form_key }), forGateway);
  expect(await site.opens(first.access_token), 'one form key, first use').toEqual(['blog']);
  expect(await site.opens(second.access_token), 'one form key, second use').toEqual(['gateway']);
  expect(textOf(await app.admin.text('/admin/connect'))).toMatch(/Gateway · Call tools and ask.*Blog · Read and draft/);
});

test('with both, the Tokens and Connect pages give the lines for the chosen endpoint', async () => {
  const site = await start();
  const admin = await site.signIn();
  const form = { name: 'a', days: '1', scope: 'write', form_key: await formKeyOn(admin, '/admin/tokens') };
  const create = async (endpoint) => textOf(await (await admin.post('/admin/tokens', { ...form, endpoint })).text());
  const tokenIn = (page) => /ringi_[\w-]+/.exec(page)[0];
  const [forBlog, forGateway] = [await create('blog'), await create('gateway')];
  expect(forBlog).toContain(`--scope user ringi ${site.urls.blog} --header`);
  expect(forGateway).toContain(`--scope user ringi-gateway ${site.urls.gateway} --header`);
  expect(await site.opens(tokenIn(forBlog))).toEqual(['blog']);
  expect(await site.opens(tokenIn(forGateway)), 'the same form key').toEqual(['gateway']);
  expect(tokenIn(await create('gateway')), 'sent again').toBe(tokenIn(forGateway));
  expect(forGateway).toMatch(/Gateway · Call tools and ask.*Blog · Read and draft/);
  expect(await admin.text('/admin/audit')).toContain('(for the gateway)');

  expect(await admin.text('/admin/connect')).not.toContain(site.urls.gateway);
  const recipes = await admin.text('/admin/connect?for=gateway');
  expect(recipes).toContain(`codex mcp add ringi-gateway --url ${site.urls.gateway}`);
  expect(recipes).not.toContain(site.urls.blog);
});
