// From schema 9 on, a release's fixture is a backup of `full-blog.ts`. Its `.keys.json` opens nothing but that backup.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { OPERATOR } from '../../src/audit/actor.ts';
import { restoreSnapshot } from '../../src/blog/backups/snapshots.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { backUp, withBackup } from '../../src/blog/transfer/backup.ts';
import { COPIED_TABLES } from '../../src/db/snapshots/copy.ts';
import { listen } from '../../src/server/listen.ts';
import { EMAIL, newMigratedLocation, PASSWORD, setClock } from '../support/blog.ts';
import { rowsOf } from '../support/contents.ts';
import { unpackFixture } from '../support/fixtures.ts';
import { connectApp } from '../support/gateway.ts';
import { visitor } from '../support/http.ts';
import { connectOverHttp, postMessage, recordingLog } from '../support/mcp.ts';
import { onEachDatabase, scratchFolder } from '../support/needs.ts';
import { addGateway } from '../support/open-gateway.ts';
import { remoteShop } from '../support/shop.ts';
import { PUBLIC_URL, startFullBlog, WRITTEN_AT } from './full-blog.ts';

const FOLDER = 'test/fixtures';
const HOW_TO_ADD = 'To add it: VITEST_WRITE_FIXTURE=1 npx vitest run test/db/current-schema';

async function open(location) {
  const blog = await openBlog(location);
  onTestFinished(() => closeBlog(blog));
  return blog;
}

async function fixtureFor({ db }) {
  const applied = await db.selectFrom('schema_migrations').select('version').execute();
  return `schema-${Math.max(...applied.map(({ version }) => version))}`;
}

async function emptyTablesOf(blog) {
  const rows = await rowsOf(blog);
  return COPIED_TABLES.filter((table) => !rows[table].length);
}

async function writeFixture() {
  setClock(WRITTEN_AT);
  const { blog, keys } = await startFullBlog();
  expect(await emptyTablesOf(blog), 'tables that full-blog.ts has yet to fill').toEqual([]);
  const backup = join(scratchFolder(), 'backup');
  await backUp(blog, backup);
  const name = join(FOLDER, await fixtureFor(blog));
  writeFileSync(`${name}.backup.gz`, gzipSync(readFileSync(backup), { level: 9 }), { flag: 'wx' });
  writeFileSync(`${name}.keys.json`, `${JSON.stringify(keys, null, 2)}\n`);
}

if (process.env.VITEST_WRITE_FIXTURE) test('writes the fixture of the current schema', writeFixture);

test('the current schema has a fixture, with rows in every table that a backup copies', async () => {
  const name = await fixtureFor(await open(await newMigratedLocation()));
  expect(existsSync(join(FOLDER, `${name}.backup.gz`)), `${name} has no fixture. ${HOW_TO_ADD}`).toBe(true);
  expect(await emptyTablesOf(await open({ data: unpackFixture(name).data }))).toEqual([]);
});

async function serve(blog) {
  const { log } = recordingLog();
  const gateway = await addGateway(blog, { shop: (await remoteShop()).entry }, { log });
  const web = { host: '127.0.0.1', port: 0, rateLimit: 1e6, trustedHops: 0, publicUrl: PUBLIC_URL, log };
  const running = await listen(blog, { ...web, gateway, endpoints: ['blog', 'gateway'] });
  onTestFinished(() => running.stop());
  return `http://127.0.0.1:${running.port}`;
}

async function expectPublicSite(reader) {
  const page = await reader.text('/articles/auth');
  expect(page, 'the name, the live text and the note').toMatch(/開発日誌.*公開中の本文.*仲間を募集/s);
  const images = (page + (await reader.text('/articles/moved'))).match(/(?<=src=")\/images\/[\w/.]+/g);
  expect(new Set(images).size, 'the logo, the upload and the fetched image').toBe(3);
  for (const path of [...images, '/pages/about']) expect(await reader.status(path), path).toBe(200);
  for (const path of ['/articles/first', '/old']) expect(await reader.status(path), path).toBe(301);
  for (const path of ['/', '/search?q=公開中', '/topics/設計', '/authors/chief']) {
    expect(await reader.text(path), path).toContain('/articles/auth');
  }
  expect(await reader.text('/authors/chief')).toContain('基盤を担当しています。');
}

async function expectArticles({ call }) {
  expect((await call('get_article', { id: 1, revision: 1 })).body).toBe('初版\r\n');
  expect((await call('list_articles', { query: '未公開' })).articles).toMatchObject([
    { revision: 3, live_revision: 2 },
  ]);
  expect((await call('get_article', { id: 2 })).status).toBe('scheduled');
  expect((await call('get_markdown_guide')).guide, 'the house style').toContain('ユーザ → ユーザー');
  expect(JSON.stringify(await call('get_views')), 'the views').toContain('zenn.dev');
}

async function expectRequests(origin, blogApp, { cookie, gatewayToken, requests }) {
  const owner = Object.assign(visitor(origin), { cookie });
  expect(await blogApp.call('get_approval', { approval_id: requests.waiting })).toMatchObject({
    steps: [{ stamped_by: 'sato' }, { role: 'owner', state: 'next' }],
    comments: [{ text: '題を見直しましょう' }],
  });
  await owner.post(`/admin/approvals/${requests.waiting}/approve`);
  expect(await visitor(origin).status('/articles/waiting'), 'after the second stamp').toBe(200);

  const { read } = await connectApp(origin, gatewayToken);
  const ran = await read({ approval_id: requests.ran });
  expect([ran.outcome, JSON.stringify(ran)]).toEqual(['succeeded', expect.stringContaining('refunded')]);
  expect(await owner.text(`/admin/approvals/${requests.held}`), 'the held call').toContain('8000');
}

/** A restore adds its own audit entry, and renews the public version. */
async function lastingRowsOf(blog) {
  const rows = await rowsOf(blog);
  const isLasting = (row) => !/blog\.restore|public_version/.test(row);
  return { ...rows, audit: rows.audit.filter(isLasting), settings: rows.settings.filter(isLasting) };
}

const FIXTURES = readdirSync(FOLDER).flatMap((file) => /^.*(?=\.keys\.json$)/.exec(file) ?? []);

onEachDatabase((database) => {
  test.each(FIXTURES)('%s restores with every row, and all of it can be used', async (name) => {
    setClock(WRITTEN_AT);
    const keys = JSON.parse(readFileSync(join(FOLDER, `${name}.keys.json`), 'utf8'));
    const blog = await open(await newMigratedLocation(database));
    await withBackup(unpackFixture(name).file, async (snapshot) => {
      await restoreSnapshot(blog, OPERATOR, snapshot);
      expect(await lastingRowsOf(blog)).toEqual(await lastingRowsOf(snapshot));
    });

    const origin = await serve(blog);
    const app = await connectOverHttp(`${origin}/api/mcp`, keys.token);
    await expectPublicSite(visitor(origin));
    await expectArticles(app);
    await expectRequests(origin, app, keys);
    expect((await postMessage(`${origin}/api/mcp`, keys.appToken)).status, "the connected app's token").toBe(200);
    const signIn = await visitor(origin).post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
    expect(signIn.status, 'the password').toBe(303);
  });
});
