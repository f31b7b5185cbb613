import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { addAdmin, changeRole, disableAdmin, enableAdmin } from '../../src/accounts/people/admins.ts';
import { invite } from '../../src/accounts/people/invitations.ts';
import { changePassword } from '../../src/accounts/people/passwords.ts';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { listTokens, revokeToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { createArticle } from '../../src/blog/articles/drafts.ts';
import { DAY, EMAIL, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { connectOverHttp, postMessage } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';

const credentials = { email: EMAIL, password: PASSWORD };

onEachDatabase((database) => {
  test('a token is shown once, stored as a hash, notes its last use, and ends when revoked', async () => {
    const { signInWithPassword, endpoint, blog } = await startBlog({ database });
    const admin = await signInWithPassword();
    const created = await (await admin.post('/admin/tokens', { name: 'phone', days: '30', scope: 'write' })).text();
    const [token] = /ringi_[\w-]{43}/.exec(created);
    expect(await admin.text('/admin/tokens')).not.toContain(token);
    for (const table of ['tokens', 'audit']) {
      expect(JSON.stringify(await blog.db.selectFrom(table).selectAll().execute())).not.toContain(token.slice(6));
    }

    expect((await listTokens(blog, OPERATOR))[0].last_used_at).toBeNull();
    setClock(Date.now());
    expect((await postMessage(endpoint, token)).status).toBe(200);
    expect((await listTokens(blog, OPERATOR))[0].last_used_at).toBe(new Date().toISOString());
    await admin.post('/admin/tokens/2/revoke');
    expect((await postMessage(endpoint, token)).status).toBe(401);
  });

  test('disabling an admin ends their tokens, their sessions and their sign-in', async () => {
    const { signInWithPassword, endpoint, token, blog, reader, secondAgent } = await startBlog({ database });
    const admin = await signInWithPassword();
    await secondAgent();
    await disableAdmin(blog, OPERATOR, EMAIL);
    expect((await postMessage(endpoint, token)).status).toBe(401);
    expect(await admin.status('/admin')).toBe(303);
    expect((await reader.post('/admin/sign-in', credentials)).status).toBe(401);
    expect(reader.cookie).toBe('');

    await enableAdmin(blog, OPERATOR, EMAIL);
    expect(await (await signInWithPassword()).status('/admin')).toBe(200);
    expect((await postMessage(endpoint, token)).status).toBe(401);
  });

  test('signing out, a new password and 14 days each end a session', async () => {
    const { signInWithPassword, blog } = await startBlog({ database });
    const first = await signInWithPassword();
    const { cookie } = first;
    await first.post('/admin/sign-out');
    expect((await first.request('/admin', { headers: { cookie } })).status).toBe(303);

    const second = await signInWithPassword();
    await changePassword(blog, OPERATOR, EMAIL, PASSWORD);
    expect(await second.status('/admin')).toBe(303);

    const third = await signInWithPassword();
    expect(await third.status('/admin')).toBe(200);
    setClock(Date.now() + 14 * DAY + 1000);
    expect(await third.status('/admin')).toBe(303);
  });
});

test('a token expires', async () => {
  const { newToken, endpoint } = await startBlog();
  const token = await newToken({ days: 1 });
  expect((await postMessage(endpoint, token)).status).toBe(200);
  setClock(Date.now() + DAY);
  expect((await postMessage(endpoint, token)).status).toBe(401);
});

test('a read token sees only the reading tools, in a list that is not for shared caches', async () => {
  const { newToken, endpoint, blog, person } = await startBlog();
  const token = await newToken({ scope: 'read' });
  const { client, call } = await connectOverHttp(endpoint, token);
  const { tools, cacheScope } = await client.listTools();
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'get_markdown_guide list_articles get_article list_revisions list_topics get_views get_approval list_approvals',
  );
  expect(cacheScope).toBe('private');
  expect((await call('list_articles')).articles).toEqual([]);
  for (const name of [
    'create_article',
    'update_article',
    'upload_image',
    'publish_article',
    'unpublish_article',
    'delete_article',
  ]) {
    const response = await postMessage(endpoint, token, { method: 'tools/call', params: { name } });
    expect([response.status, (await response.json()).error]).toEqual([403, 'insufficient_scope']);
  }
  const agent = { kind: 'agent', adminId: person.adminId, tokenId: 2, scope: 'read' };
  await expect(createArticle(blog, agent, { title: 'a', body: '' })).rejects.toThrow('may only read');
});

test('a token never opens the admin site, and a cookie never opens the MCP endpoint', async () => {
  const { signInWithPassword, endpoint, token, reader } = await startBlog();
  const { cookie } = await signInWithPassword();
  expect((await reader.request('/admin', { headers: { authorization: `Bearer ${token}` } })).status).toBe(303);
  expect((await postMessage(endpoint, undefined, undefined, { cookie })).status).toBe(401);
  expect((await postMessage(endpoint, cookie.split('=')[1])).status).toBe(401);
});

test('there is no sign-up', async () => {
  const { reader, blog } = await startBlog();
  const newcomer = { email: 'new@example.com', name: 'New', password: PASSWORD };
  expect((await reader.post('/api/auth/sign-up/email', newcomer)).status).toBe(404);
  expect((await reader.post('/admin/setup?code=', newcomer)).status).toBe(403);
  expect(await blog.db.selectFrom('user').select('email').execute()).toEqual([{ email: EMAIL }]);
});

test('a form from another site is ignored', async () => {
  const { signInWithPassword, draft, ask, stateOf, reader } = await startBlog();
  const approval = await ask(await draft());
  const admin = await signInWithPassword();
  for (const headers of [
    {},
    { origin: 'null' },
    { origin: 'https://evil.example' },
    { origin: 'http://127.0.0.1:1' },
  ]) {
    expect((await admin.post(`${approval.review_url}/approve`, {}, headers)).status).toBe(403);
    expect((await reader.post('/admin/sign-in', credentials, headers)).status).toBe(403);
  }
  const opened = await admin.request(`${approval.review_url}/approve`);
  expect(opened.headers.get('location')).toBe(new URL(approval.review_url).pathname);
  expect(await stateOf(approval)).toBe('pending');
});

test('sign-in is throttled without locking out the admin at another address', async () => {
  const { origin } = await startBlog({ trustedHops: 1 });
  const attempt = async (address, password) =>
    (await visitor(origin).post('/admin/sign-in', { email: EMAIL, password }, { origin, 'x-forwarded-for': address }))
      .status;
  for (let count = 0; count < 10; count++) expect(await attempt('192.0.2.1', 'not the password')).toBe(401);
  expect(await attempt('192.0.2.1', PASSWORD)).toBe(429);
  expect(await attempt('192.0.2.2', PASSWORD)).toBe(303);
  setClock(Date.now() + 15 * 60_000 + 1000);
  expect(await attempt('192.0.2.1', PASSWORD)).toBe(303);
});

test('sign-in leads back to the page that was wanted, and never to another site', async () => {
  const { origin, reader } = await startBlog();
  const signInUrl = (await reader.request('/admin/approvals/apr_1?a=b')).headers.get('location');
  const landing = async (url) => (await visitor(origin).post(url, credentials)).headers.get('location');
  expect(await landing(signInUrl)).toBe('/admin/approvals/apr_1?a=b');
  for (const next of ['https://evil.example', '//evil.example', '/\\evil.example', '/admin/..//evil.example']) {
    expect(await landing(`/admin/sign-in?${new URLSearchParams({ next })}`)).toBe('/admin');
  }
});

test('behind an HTTPS address, links use it and the cookie is secure', async () => {
  const { reader, draft } = await startBlog({ publicUrl: new URL('https://blog.example') });
  expect((await draft()).url).toBe('https://blog.example/articles/hello');
  const response = await reader.post('/admin/sign-in', credentials, { origin: 'https://blog.example' });
  expect(response.headers.getSetCookie()[0]).toMatch(/^__Secure-ringi\..*HttpOnly; Secure; SameSite=Lax/);
  expect(await reader.status('/admin')).toBe(200);
});

test.each([
  ['demoted', (blog) => changeRole(blog, OPERATOR, EMAIL, 'editor')],
  ['disabled', (blog) => disableAdmin(blog, OPERATOR, EMAIL)],
])('a request that an owner began before being %s changes nothing afterwards', async (_, endAccess) => {
  const { blog, person: asRequestBegan } = await startBlog();
  await addAdmin(blog, OPERATOR, { email: 'other@example.com', role: 'owner' });
  await endAccess(blog);
  const refused = { reason: { key: 'permission.changed' } };
  await expect(invite(blog, asRequestBegan, { email: 'back@example.com', role: 'owner' })).rejects.toMatchObject(
    refused,
  );
  await expect(changeRole(blog, asRequestBegan, EMAIL, 'owner')).rejects.toMatchObject(refused);
});

test('a call that an app began before its token was revoked changes nothing afterwards', async () => {
  const { blog, token, origin } = await startBlog();
  const asCallBegan = await authenticateToken(blog, token, 'blog', origin);
  await revokeToken(blog, OPERATOR, asCallBegan.tokenId);
  await expect(createArticle(blog, asCallBegan, { title: 'Late', body: 'Words.' })).rejects.toMatchObject({
    reason: { key: 'permission.token_revoked' },
  });
});

test('a form that was begun before its session ended approves nothing', async () => {
  const { origin, signIn, draft, ask, stateOf } = await startBlog();
  const asked = await ask(await draft());
  const browser = await signIn();
  const { cookie } = browser;
  const headers = { origin, cookie, 'content-type': 'application/x-www-form-urlencoded', 'content-length': 7 };
  const slow = request(`${origin}/admin/approvals/${asked.approval_id}/approve`, { method: 'POST', headers });
  slow.write('note=');
  // By the end of a later request, the session of the slow one has been checked.
  await browser.text('/admin');
  await browser.post('/admin/sign-out');
  const [response] = await once(slow.end('ok'), 'response');
  expect(response.resume().headers.location).toContain('/admin/sign-in');
  expect(await stateOf(asked)).toBe('pending');
});
