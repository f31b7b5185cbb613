import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { EMAIL, PASSWORD } from '../support/blog.ts';
import { locationFlags, ringi, ringiServe } from '../support/command.ts';
import { restoreFixture, unpackFixture } from '../support/fixtures.ts';
import { visitor } from '../support/http.ts';
import { connectOverHttp } from '../support/mcp.ts';
import { onEachDatabase, scratchFolder } from '../support/needs.ts';

async function expectWhole(location) {
  const flags = locationFlags(location);
  const { origin } = await ringiServe(flags);
  const reader = visitor(origin);
  const page = await reader.text('/articles/auth');
  expect(page).toMatch(/開発日誌.*公開中の本文/s);
  expect(await reader.status(/\/images\/\w+/.exec(page)[0])).toBe(200);
  expect([await reader.status('/articles/first-slug'), await reader.status('/old')]).toEqual([301, 301]);
  for (const path of ['/search?q=公開中', '/topics/設計']) expect(await reader.text(path)).toContain('/articles/auth');

  expect((await reader.post('/admin/sign-in', { email: EMAIL, password: PASSWORD })).status).toBe(303);
  expect(await reader.text('/admin/audit')).toContain('laptop');
  const token = (await ringi(['token', 'add', EMAIL, ...flags])).stdout.trim();
  const { call } = await connectOverHttp(`${origin}/api/mcp`, token);
  const statuses = await Promise.all([1, 2, 3, 4].map(async (id) => (await call('get_article', { id })).status));
  expect(statuses).toEqual(['published', 'scheduled', 'trashed', 'published']);
  expect((await call('get_article', { id: 1, revision: 1 })).body).toBe('初版\r\n');
  expect((await call('list_articles', { query: '未公開' })).articles).toMatchObject([
    { revision: 3, live_revision: 2, approval: { action: 'publish', revision: 3 } },
  ]);
}

test('a data folder of schema 1 opens whole', () => expectWhole(unpackFixture('schema-1')));

onEachDatabase((kind) => {
  test('a backup of schema 1 restores whole', async () => expectWhole(await restoreFixture('schema-1', kind)));
});

test('an upgraded database has the schema of a new one, so no released migration was edited', async () => {
  const [upgraded, fresh] = await Promise.all(
    [unpackFixture('schema-1').data, scratchFolder()].map(async (data) => {
      const blog = await openBlog({ data });
      onTestFinished(() => closeBlog(blog));
      return (await sql`select name, sql from sqlite_schema order by name`.execute(blog.db)).rows;
    }),
  );
  expect(upgraded).toEqual(fresh);
});
