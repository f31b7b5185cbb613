// The fixture is `ringi backup` of 0.1.0, filled through its commands, MCP and HTTP under fake-clock.mjs on 2200-01-01.

import { describe, expect, onTestFinished, test } from 'vitest';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { listen } from '../../src/server/listen.ts';
import { copyOf, setClock } from '../support/blog.ts';
import { restoreFixture } from '../support/fixtures.ts';
import { fieldsOf } from '../support/forms.ts';
import { visitor } from '../support/http.ts';
import { serveAt } from '../support/instances.ts';
import { connectOverHttp, postMessage, recordingLog } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';
import { schemaOneLocation } from '../support/schema-1.ts';

const FIXTURE = 'schema-1-access';
/** The app's tokens were issued for this address, and work at no other. */
const PUBLIC_URL = 'https://blog.example';
/** Within the hour for which the app's access token lasts. */
const SOON_AFTER_BACKUP = '2200-01-01T00:10:00Z';
const FAKE_CLOCK = new URL('../support/fake-clock.mjs', import.meta.url);

// These secrets are throwaway values of a test blog. They open nothing but the fixture.
const COOKIE =
  '__Secure-ringi.session_token=LHyNjWaj7o8xBgBHp9S19HGrOQPwiiD3.jiOThI97gy7JjmDnkEenzAZoxfm%2BtlWWJNIKH0Ub7rQ%3D';
const TOKENS = {
  write: 'ringi_OY2Kp-dNewDIhndH3xy-YLYq-2X6TBbu1BZszYBC1BI',
  read: 'ringi_DFpVqfTIctGxeIhjRbRczj4pMfvhZBx4LKEpwH8WEoE',
  revoked: 'ringi_Hd_z02FEPum5YnqNfEXO_GnYSFpGq48OyNQ4nB23kd8',
};
const APP = {
  client_id: 'TOKbaiJWLdPccXGfKqsCPcWOOfmCQvRJ',
  access_token: 'qoNGVfTYGLijsKwUDCchOODKSTrJgYFj',
  refresh_token: 'uxDiLqCMGCLJyNRRkQgknztdguYpgfuj',
};

const IDS = {
  publish: 'apr_6e23b30cd5ea4055',
  publishLater: 'apr_0efbe0dad8d07083',
  unpublish: 'apr_3cbb63fd42609741',
  delete: 'apr_ce6ac3b50e187192',
  rejected: 'apr_eb3c9467c1a8001b',
  fixed: 'apr_0da7e82cc0d0a5b8',
  scheduled: 'apr_527ebca047a986ee',
  fixedAndScheduled: 'apr_19db086623b2c114',
};

const REJECTION_NOTE = '社外秘なので公開不可';
const PENDING = { state: 'pending', action: 'publish', revision: null, publish_at: null, note: null };
const APPROVED = { ...PENDING, state: 'approved' };
const scheduledFor = (time) => ({ publish_at: time, outcome: 'scheduled', outcome_at: time });

/** What 0.1.0 answered to get_approval, and the outcome, which it did not have. */
const STEP_OF = {
  pending: { state: 'next', waiting_for: ['編集長'] },
  approved: { state: 'stamped', stamped_by: '編集長' },
  rejected: { state: 'unstamped' },
};

const REQUESTS = {
  publish: { ...PENDING, article_id: 1, revision: 2 },
  publishLater: { ...PENDING, article_id: 2, revision: 1, publish_at: '2200-01-02T00:00:00.000Z' },
  unpublish: { ...PENDING, action: 'unpublish', article_id: 3 },
  delete: { ...PENDING, action: 'delete', article_id: 4 },
  rejected: { ...PENDING, state: 'rejected', article_id: 5, revision: 1, note: REJECTION_NOTE },
  fixed: {
    ...APPROVED,
    article_id: 6,
    revision: 2,
    fixed_revision: 3,
    note: '誤字を直しました',
    outcome: 'published',
    outcome_at: expect.stringMatching(/^2200-01-01T00:03:/),
  },
  scheduled: { ...APPROVED, article_id: 7, revision: 1, ...scheduledFor('2200-01-03T00:00:00.000Z') },
  fixedAndScheduled: {
    ...APPROVED,
    article_id: 8,
    revision: 1,
    fixed_revision: 2,
    ...scheduledFor('2200-01-04T00:00:00.000Z'),
  },
};

/** The server in this process, which starts ten times as fast as the command. */
async function serve(location) {
  setClock(SOON_AFTER_BACKUP);
  const blog = await openBlog(location);
  const web = { publicUrl: new URL(PUBLIC_URL), rateLimit: 1e6, trustedHops: 0, log: recordingLog().log };
  const running = await listen(blog, { ...web, host: '127.0.0.1', port: 0 });
  onTestFinished(async () => {
    await running.stop();
    await closeBlog(blog);
  });
  const origin = `http://127.0.0.1:${running.port}`;
  return withOldSecrets({ origin, endpoint: `${origin}/api/mcp` });
}

async function serveWithCommand(location, time) {
  const env = { NODE_OPTIONS: `--import ${FAKE_CLOCK}`, FAKE_NOW: time };
  return withOldSecrets(await serveAt(location, ['--url', PUBLIC_URL], env));
}

/** Adds a browser that holds the old cookie, and an agent that holds the old write token. */
async function withOldSecrets(server) {
  const { call } = await connectOverHttp(server.endpoint, TOKENS.write);
  const admin = Object.assign(visitor(server.origin), { cookie: COOKIE });
  return {
    ...server,
    call,
    admin,
    reader: visitor(server.origin),
    request: (name) => call('get_approval', { approval_id: IDS[name] }),
    async approve(name) {
      const page = `/admin/approvals/${IDS[name]}`;
      await admin.post(`${page}/approve`, fieldsOf(await admin.text(page)));
      expect((await call('get_approval', { approval_id: IDS[name] })).state, name).toBe('approved');
    },
  };
}

function testStoredAccess(prepare) {
  let prepared: ReturnType<typeof prepare>;
  function newCopy() {
    prepared ??= prepare();
    return prepared.then(copyOf);
  }

  test('the session opens the admin site, and each token has the rights that it had', async () => {
    const { admin, call, endpoint } = await serve(await newCopy());
    expect(await admin.text('/admin/account'), 'the session').toContain('編集長');
    expect(await admin.status('/admin/settings/route'), 'an earlier admin is an owner').toBe(200);
    const tokensPage = await admin.text('/admin/tokens');
    for (const name of ['執筆用', '閲覧用']) expect(tokensPage).toContain(name);

    const draft = { title: '新しい記事', body: '本文です。' };
    expect(await call('create_article', draft), 'the write token writes').toMatchObject({ id: 9 });
    const readOnly = await connectOverHttp(endpoint, TOKENS.read);
    expect((await readOnly.call('get_article', { id: 1 })).body, 'the read token reads').toBe('第二稿です。');
    await expect(readOnly.call('create_article', draft), 'the read token writes').rejects.toThrow('Insufficient scope');
    expect((await postMessage(endpoint, TOKENS.revoked)).status, 'the revoked token').toBe(401);
  });

  test('the connected app is listed, its access token works, and its refresh token refreshes', async () => {
    const { admin, origin, endpoint } = await serve(await newCopy());
    expect(await admin.text('/admin/connect')).toContain('執筆アプリ');
    const app = await connectOverHttp(endpoint, APP.access_token);
    expect(await app.call('get_approval', { approval_id: IDS.publish })).toMatchObject(REQUESTS.publish);

    const { client_id, refresh_token } = APP;
    const body = new URLSearchParams({ grant_type: 'refresh_token', client_id, refresh_token });
    const response = await fetch(`${origin}/oauth2/token`, { method: 'POST', body });
    expect(response.status, 'the refresh').toBe(200);
    const refreshed = await connectOverHttp(endpoint, (await response.json()).access_token);
    expect(await refreshed.call('create_article', { title: 'アプリの記事', body: '本文です。' })).toMatchObject({
      id: 9,
    });
  });

  test('each request has its fields, and asking again for a pending one gives the same request', async () => {
    const { call, request } = await serve(await newCopy());
    for (const [name, fields] of Object.entries(REQUESTS)) {
      expect(await request(name), name).toEqual({
        ...fields,
        approval_id: IDS[name],
        review_url: `${PUBLIC_URL}/admin/approvals/${IDS[name]}`,
        message: expect.any(String),
        steps: [expect.objectContaining({ role: 'editor', ...STEP_OF[fields.state] })],
        comments: [],
        open_comments: 0,
        came_back: fields.state === 'rejected' || undefined,
        next_cursor: null,
      });
    }

    for (const [name, tool, input] of [
      ['publish', 'publish_article', { id: 1, revision: 2 }],
      ['publishLater', 'publish_article', { id: 2, revision: 1, publish_at: '2200-01-02T09:00:00+09:00' }],
      ['unpublish', 'unpublish_article', { id: 3 }],
      ['delete', 'delete_article', { id: 4, confirm_title: '削除する記事' }],
    ]) {
      expect((await call(tool, input)).approval_id, `${name}, asked again`).toBe(IDS[name]);
    }
  });

  test('the pending requests are in the queue, and take effect once they are approved', async () => {
    const { admin, reader, call, request, approve } = await serve(await newCopy());
    const pending = ['publish', 'publishLater', 'unpublish', 'delete'];
    const queue = await admin.text('/admin/approvals');
    for (const name of pending) expect(queue, name).toContain(IDS[name]);
    expect(await reader.status('/articles/pending'), 'not yet published').toBe(404);
    expect(await reader.status('/articles/to-unpublish'), 'not yet unpublished').toBe(200);

    for (const name of pending) await approve(name);
    expect(await reader.text('/articles/pending')).toContain('第二稿です。');
    expect(await request('publishLater')).toMatchObject(scheduledFor(REQUESTS.publishLater.publish_at));
    for (const [name, status] of Object.entries({ publishLater: 'scheduled', unpublish: 'draft', delete: 'trashed' })) {
      expect((await call('get_article', { id: REQUESTS[name].article_id })).status, name).toBe(status);
    }
  });

  test('the rejection is recalled to the agent and to the reviewer, even for a copy of its text', async () => {
    const { admin, call } = await serve(await newCopy());
    const { body } = await call('get_article', { id: 5 });
    const copy = await call('create_article', { title: '別の題', body });
    for (const [name, id] of Object.entries({ 'the same article': 5, 'a copy': copy.id })) {
      const { approval_id, message } = await call('publish_article', { id, revision: 1 });
      expect(message, name).toContain(REJECTION_NOTE);
      expect(await admin.text(`/admin/approvals/${approval_id}`), name).toContain(REJECTION_NOTE);
    }
  });

  test('a scheduled article goes live when its time comes, and its request then says so', async () => {
    const location = await newCopy();
    const before = await serveWithCommand(location, SOON_AFTER_BACKUP);
    expect(await before.reader.status('/articles/scheduled'), 'before its time').toBe(404);
    await before.kill();

    const { publish_at } = REQUESTS.scheduled;
    const { reader, request } = await serveWithCommand(location, publish_at);
    await expect.poll(() => reader.text('/articles/scheduled')).toContain('時間どおりに公開します。');
    expect(await request('scheduled')).toMatchObject({ outcome: 'published', outcome_at: publish_at });
    expect(await request('fixedAndScheduled'), 'due a day later').toMatchObject(REQUESTS.fixedAndScheduled);
  });
}

onEachDatabase((database) => {
  test('the tokens and the app of schema 1 reach the blog alone', async () => {
    const blog = await openBlog(await schemaOneLocation(FIXTURE, database));
    onTestFinished(() => closeBlog(blog));
    setClock(SOON_AFTER_BACKUP);
    for (const [name, secret] of Object.entries({ write: TOKENS.write, read: TOKENS.read, app: APP.access_token })) {
      expect(await authenticateToken(blog, secret, 'gateway', PUBLIC_URL), `${name} at the gateway`).toBeUndefined();
      expect(await authenticateToken(blog, secret, 'blog', PUBLIC_URL), `${name} at the blog`).toBeDefined();
    }
  });

  describe('schema 1, upgraded in place', () => testStoredAccess(() => schemaOneLocation(FIXTURE, database)));
  describe('schema 1, restored from its backup', () => testStoredAccess(() => restoreFixture(FIXTURE, database)));
});
