import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createArticle } from '../../src/blog/articles/drafts.ts';
import { EMAIL, newLocation, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { rowsOf } from '../support/contents.ts';
import { visitor } from '../support/http.ts';
import { callOnce, faultyLink, openWithAdmin, serveAt } from '../support/instances.ts';
import { connectOverHttp } from '../support/mcp.ts';
import { describeWith, onEachDatabase } from '../support/needs.ts';

describeWith('postgres', 'with the database away', () => {
  test.each(['cut', 'silent'])('(%s) callers and /healthz are told, and all resumes, streams too', async (fault) => {
    const location = await newLocation('postgres');
    const { blog, person, token } = await openWithAdmin(location);
    const link = await faultyLink(location.database);
    const { origin, endpoint } = await serveAt(link);
    const { client } = await connectOverHttp(endpoint, token);
    const heard = [];
    client.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.push(params.uri));
    await client.listen({ resourceSubscriptions: ['ringi://articles/1'] });
    const reader = visitor(origin);

    link.set(fault);
    const [call, ...responses] = await Promise.all([
      callOnce(endpoint, token, 'create_article', { title: 'lost', body: '' }),
      ...['/healthz', '/topics'].map((path) => reader.request(path)),
      reader.post('/admin/sign-in', { email: EMAIL, password: PASSWORD }),
    ]);
    expect(call).toEqual({ status: 503, error: expect.stringContaining('database is not answering') });
    for (const response of responses)
      expect([response.status, await response.text()]).toEqual([
        503,
        expect.stringContaining('database is not answering'),
      ]);
    await createArticle(blog, person, { title: 'meanwhile', body: '' });

    link.set('open');
    await expect.poll(() => reader.status('/healthz')).toBe(200);
    await expect.poll(() => heard).toEqual(['ringi://articles/1']);
    await expect
      .poll(async () => (await callOnce(endpoint, token, 'list_articles')).articles)
      .toMatchObject([{ title: 'meanwhile' }]);
    expect((await reader.post('/admin/sign-in', { email: EMAIL, password: PASSWORD })).status).toBe(303);
  });
});

/** SQLite's own limit on its size; and PostgreSQL's own error, on the tables that a write and the health check reach. */
const DISKS = {
  sqlite: { fill: 'pragma max_page_count = 1', free: 'pragma max_page_count = 1000000' },
  postgres: {
    fill: `create function fail() returns trigger language plpgsql as 'begin raise disk_full; end';
      ${['audit', 'settings', 'tokens', 'rate_limits'].map((table) => `create trigger a before insert or update on ${table} execute function fail()`).join(';')}`,
    free: 'drop function fail cascade',
  },
};

onEachDatabase((database) => {
  test('with the disk full, a write leaves nothing behind, reading goes on, and /healthz says so until there is room', async () => {
    const { blog, published, refusal, call, reader, draft } = await startBlog({ database });
    await published();
    const before = await rowsOf(blog);
    await sql.raw(DISKS[database].fill).execute(blog.db);
    const large = { title: 'a', body: '字'.repeat(300_000) };
    expect(await refusal('create_article', large)).toMatch(/disk may be full. Nothing was saved/);
    expect(await rowsOf(blog)).toEqual(before);

    setClock(Date.now() + 120_000);
    expect([(await call('get_article', { id: 1 })).title, await reader.status('/articles/hello')]).toEqual([
      'Hello',
      200,
    ]);
    const health = await reader.request('/healthz');
    expect([health.status, await health.json()]).toEqual([
      503,
      { ok: false, error: expect.stringContaining('disk may be full') },
    ]);
    await sql.raw(DISKS[database].free).execute(blog.db);
    expect(await reader.status('/healthz')).toBe(200);
    expect((await draft(large)).revision).toBe(1);
  });
});

test("the log is JSON, ties an error to its request by the response's id, and holds no secret", async () => {
  const site = await startBlog();
  const admin = await site.signInWithPassword();
  const { upload_url } = await site.call('upload_image', { alt: '' });
  await fetch(upload_url, { method: 'PUT', body: 'x' });
  await site.draft({ body: 'unpublished words' });
  await site.blog.db.schema.dropTable('preview_links').execute();
  const failed = await admin.request('/previews/preview-secret?code=query-secret');

  const lines = site.logLines.map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ caller: 'token 1', call: 'create_article', status: 200 }));
  expect(lines.filter(({ requestId }) => requestId === failed.headers.get('x-request-id'))).toMatchObject([
    { err: { message: expect.stringContaining('preview_links') } },
    { status: 500, path: '/previews/***' },
  ]);
  for (const secret of [
    site.token,
    PASSWORD,
    admin.cookie.split('=')[1],
    upload_url.split('/').at(-1),
    '-secret',
    'unpublished words',
  ])
    expect(site.logLines.join()).not.toContain(secret);
});
