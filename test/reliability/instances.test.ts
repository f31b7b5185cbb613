import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { addAdmin } from '../../src/accounts/people/admins.ts';
import { revokeToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { setRoute } from '../../src/blog/publishing/route.ts';
import { EMAIL, newLocation, PASSWORD, picture } from '../support/blog.ts';
import { certificateFor } from '../support/certificate.ts';
import { serveOnLoopback, visitor } from '../support/http.ts';
import { callOnce, openWithAdmin, serveAt } from '../support/instances.ts';
import { connectOverHttp, postMessage } from '../support/mcp.ts';
import { describeWith, programs, scratchFolder } from '../support/needs.ts';
import { oauthApp } from '../support/oauth.ts';
import { freePort } from '../support/programs.ts';

const PUBLIC = 'https://blog.example.com';

/** Two processes that start together on an empty database, and so race to migrate it. */
async function startPair(flags = []) {
  const location = await newLocation('postgres');
  const start = (...more) => serveAt(location, ['--url', PUBLIC, ...flags, ...more]);
  const [one, other] = await Promise.all([start(), start()]);
  const furnished = await openWithAdmin(location);
  const signedIn = visitor(one.origin);
  await signedIn.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
  const adminAt = ({ origin }) => Object.assign(visitor(origin), { cookie: signedIn.cookie });
  return { ...furnished, one, other, start, adminAt };
}

const on = ({ origin }, url) => url.replace(PUBLIC, origin);

/** The configuration that we ship, with a certificate and ports of the test's own. */
async function startNginx(instances) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const port = await freePort();
  const { cert } = certificateFor('blog.example.com', folder);
  const site = readFileSync('deploy/nginx.conf', 'utf8')
    .replace(/127\.0\.0\.1:300([12])/g, (_, number) => new URL(instances[number - 1].origin).host)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/blog.example.com', folder);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join('');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${scratch}\n${site} }`,
  );
  const nginx = spawn(programs.nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], {
    env: {},
    stdio: 'ignore',
  });
  onTestFinished(() => nginx.kill() && once(nginx, 'exit').then(() => {}));
  const tls = { host: '127.0.0.1', port, servername: 'blog.example.com', ca: cert };
  async function send(path, { body, method, headers } = {}) {
    const [response] = await once(
      request({ ...tls, path, method, headers: { host: 'blog.example.com', ...headers } }).end(body),
      'response',
    );
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  await expect.poll(() => send('/healthz').then(({ status }) => status, String)).toBe(200);
  return send;
}

describeWith('postgres', 'two instances on one database', () => {
  test('share sign-ins, upload URLs, waiting calls, streams, pages and revocations', async () => {
    const { one, other, token, adminAt, blog, person } = await startPair();
    const [first, second] = [await connectOverHttp(one.endpoint, token), await connectOverHttp(other.endpoint, token)];
    const heard = [];
    second.client.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.push(params.uri));
    const { closed } = await second.client.listen({ resourceSubscriptions: ['ringi://articles/1'] });
    const { upload_url, markdown } = await first.call('upload_image', { alt: '' });
    expect((await fetch(on(other, upload_url), { method: 'PUT', body: await picture().png().toBuffer() })).status).toBe(
      201,
    );
    await first.call('create_article', { title: 'Hello', body: markdown });
    await expect.poll(() => heard).toContain('ringi://articles/1');

    const { review_url, approval_id } = await first.call('publish_article', { id: 1, revision: 1 });
    const waiting = first.call('get_approval', { approval_id, wait_seconds: 50 });
    expect(await visitor(one.origin).text('/')).not.toContain('Hello');
    await adminAt(other).post(`${on(other, review_url)}/approve`);
    expect((await waiting).state).toBe('approved');
    await expect.poll(() => visitor(one.origin).text('/')).toContain('Hello');

    const appAt = (instance, id) =>
      oauthApp({ ...instance, publicOrigin: PUBLIC, signIn: () => adminAt(instance) }, id);
    const app = await appAt(one);
    const { access_token } = await (await appAt(other, app.client_id)).exchange(await app.answer());
    expect((await postMessage(one.endpoint, access_token)).status).toBe(200);

    await revokeToken(blog, person, 1);
    for (const { endpoint } of [one, other]) expect((await postMessage(endpoint, token)).status).toBe(401);
    expect(await closed).toBe('remote');
  });

  test('count limits together, and both let in a token that worked on either', async () => {
    const { one, other, token, newToken } = await startPair(['--rate-limit', '6']);
    async function statuses(count, secret) {
      const seen = [];
      for (let turn = 0; turn < count; turn++)
        seen.push((await postMessage([one, other][turn % 2].endpoint, secret)).status);
      return seen;
    }
    expect(await statuses(8, token)).toEqual([...Array(6).fill(200), 429, 429]);
    const spare = await newToken();
    await statuses(1, spare);
    expect(await statuses(8, 'guess')).toEqual([...Array(6).fill(401), 429, 429]);
    expect(await statuses(2, spare)).toEqual([200, 200]);
  });

  test('carry out each schedule and each announcement once', async () => {
    const announced = [];
    const hook = await serveOnLoopback(async (incoming, response) =>
      response.end(void announced.push(await text(incoming))),
    );
    const { one, token, adminAt, blog } = await startPair(['--webhook', hook.origin]);
    const requests = [];
    for (const id of [1, 2, 3, 4]) {
      await callOnce(one.endpoint, token, 'create_article', { title: '記事', body: '' });
      requests.push(
        await callOnce(one.endpoint, token, 'publish_article', { id, revision: 1, publish_at: '2999-01-01T00:00:00Z' }),
      );
    }
    await expect.poll(() => new Set(announced).size).toBe(4);
    for (const { review_url } of requests) await adminAt(one).post(`${on(one, review_url)}/approve`);
    await blog.db.updateTable('articles').set({ scheduled_at: new Date().toISOString() }).execute();
    const published = () =>
      blog.db.selectFrom('audit').select('article_id').where('action', '=', 'article.publish').execute();
    await expect.poll(async () => (await published()).length).toBeGreaterThanOrEqual(4);
    await expect.poll(() => new Set(announced).size, { message: 'each request, and its approval' }).toBe(8);
    // Another turn of each instance's clock.
    await setTimeout(1500);
    expect([announced.length, (await published()).length]).toEqual([8, 4]);
  });

  test('carry a request out once when two last stamps race', async () => {
    const { one, other, token, adminAt, blog } = await startPair();
    const rivals = [];
    for (const [email, { origin }] of [
      ['ito@example.com', one],
      ['kato@example.com', other],
    ]) {
      await addAdmin(blog, OPERATOR, { email, role: 'editor', password: PASSWORD });
      rivals.push(visitor(origin));
      await rivals.at(-1).post('/admin/sign-in', { email, password: PASSWORD });
    }
    await setRoute(blog, OPERATOR, { steps: ['owner', 'editor'], notRequester: false });
    const ids = [1, 2, 3, 4, 5, 6];
    for (const id of ids) {
      await callOnce(one.endpoint, token, 'create_article', { title: '記事', body: `本文 ${id}` });
      const { approval_id } = await callOnce(one.endpoint, token, 'publish_article', { id, revision: 1 });
      const path = `/admin/approvals/${approval_id}/approve`;
      await adminAt(one).post(path);
      const answers = await Promise.all(rivals.map((rival) => rival.post(path)));
      expect(answers.map(({ status }) => status).sort(), 'one is taken, and one is too late').toEqual([303, 409]);
    }
    const published = await blog.db
      .selectFrom('audit')
      .select('article_id')
      .where('action', '=', 'article.publish')
      .orderBy('id')
      .execute();
    expect(published.map(({ article_id }) => article_id)).toEqual(ids);
    expect(await blog.db.selectFrom('stamps').select('step').execute()).toHaveLength(2 * ids.length);
  });

  describeWith('nginx', 'behind nginx with TLS', () => {
    test('an article is created on one, approved on the other and read on both, while one is killed and restarted', async () => {
      const { one, other, token, adminAt, start } = await startPair(['--trust-proxy', '1']);
      const send = await startNginx([one, other]);
      const form = { origin: PUBLIC, 'content-type': 'application/x-www-form-urlencoded' };
      const signedIn = await send('/admin/sign-in', {
        method: 'POST',
        headers: form,
        body: `${new URLSearchParams({ email: EMAIL, password: PASSWORD })}`,
      });
      expect(signedIn.headers['set-cookie'][0]).toMatch(/^__Secure-.*; Secure/);
      expect(JSON.parse((await send('/.well-known/oauth-authorization-server')).text).issuer).toBe(PUBLIC);

      const statuses = [];
      let isDone = false;
      const load = [1, 2, 3].map(async () => {
        while (!isDone) statuses.push((await setTimeout(5).then(() => send('/'))).status);
      });
      await callOnce(one.endpoint, token, 'create_article', { title: 'Hello', body: 'words' });
      const { review_url } = await callOnce(one.endpoint, token, 'publish_article', { id: 1, revision: 1 });
      await one.kill();
      await adminAt(other).post(`${on(other, review_url)}/approve`);
      expect((await send('/articles/hello')).text).toContain(`${PUBLIC}/articles/hello`);
      const again = await start('--port', new URL(one.origin).port);
      for (const { origin } of [again, other]) expect(await visitor(origin).text('/articles/hello')).toContain('words');
      isDone = true;
      await Promise.all(load);
      expect(new Set(statuses)).toEqual(new Set([200]));
    });
  });
});
