import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { authenticateToken } from '../../../src/accounts/tokens/authentication.ts';
import { OPERATOR, READER } from '../../../src/audit/actor.ts';
import { listArticles } from '../../../src/blog/articles/articles.ts';
import { createArticle } from '../../../src/blog/articles/drafts.ts';
import { everyArticle } from '../../../src/blog/articles/export.ts';
import { restoreSnapshot } from '../../../src/blog/backups/snapshots.ts';
import { everyImage } from '../../../src/blog/images/export.ts';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { emptyTrash, trashArticle } from '../../../src/blog/publishing/trash.ts';
import { search } from '../../../src/blog/search/search.ts';
import { getSite } from '../../../src/blog/settings/site.ts';
import { backUp, withBackup } from '../../../src/blog/transfer/backup.ts';
import { exportBlog } from '../../../src/blog/transfer/export.ts';
import { COPIED_TABLES } from '../../../src/db/snapshots/copy.ts';
import { newLocation, picture, smallPng, startBlog } from '../../support/blog.ts';
import { ringi, ringiServe } from '../../support/command.ts';
import { histories, liveThrough, rowsOf } from '../../support/contents.ts';
import { folderWith, importInto, post } from '../../support/files.ts';
import { describeWith, onEachDatabase, scratchFolder } from '../../support/needs.ts';
import { oauthApp } from '../../support/oauth.ts';

async function emptyBlog(database) {
  const blog = await openBlog(await newLocation(database));
  onTestFinished(() => closeBlog(blog));
  return blog;
}

/** All that an export promises to keep, without ids and revision numbers. */
async function articlesOf(blog) {
  const found = [];
  for await (const { article, revisions } of everyArticle(blog, OPERATOR)) {
    const { status, author_name, published_at, live_at, scheduled_at } = article;
    const versions = [article.live_revision, article.scheduled_revision, article.newest_revision]
      .map((wanted) => revisions.find(({ number }) => number === wanted))
      .map((one) => one && [one.title, one.slug, one.summary, one.topics, one.cover_image, one.body]);
    found.push(JSON.stringify({ status, author_name, published_at, live_at, scheduled_at, versions }));
  }
  return found.sort();
}

test('an export keeps a schedule that is older than a fix of the live text', async () => {
  const { blog: source, published, edit, ask, approve } = await startBlog();
  await approve(await ask(await edit(await published(), { body: 'Rewritten.' }), '2999-01-01T00:00:00Z'));
  await approve(await ask(await edit({ id: 1, revision: 1 }, { on: 'live', body: 'First word.' })));
  const [folder, blog] = [scratchFolder(), await emptyBlog()];
  await exportBlog(source, folder);
  await importInto({ blog }, folder);
  expect(await articlesOf(blog)).toEqual(await articlesOf(source));
  expect((await articlesOf(blog))[0]).toContain('2999-01-01');
  expect((await importInto({ blog }, folder)).articles).toEqual([]);
});

onEachDatabase((database) => {
  test('an export, imported into an empty blog, gives the same articles in the same states', async () => {
    const property = fc.asyncProperty(histories, async (articles) => {
      const site = await startBlog({ database });
      await liveThrough(site, articles);
      const folder = scratchFolder();
      await exportBlog(site.blog, folder);
      const blog = await emptyBlog(database);
      expect((await importInto({ blog }, folder)).skipped).toEqual([]);
      expect(await articlesOf(blog)).toEqual(await articlesOf(site.blog));
      expect((await getSite(blog, OPERATOR)).imageHosts).not.toContain('far.example');
      for await (const image of everyImage(blog, OPERATOR))
        expect(image).toEqual((await everyImage(site.blog, OPERATOR).next()).value);
      expect((await importInto({ blog }, folder)).articles).toEqual([]);
    });
    await fc.assert(property, { seed: 88, numRuns: 5, endOnFailure: true });
  });
});

test('an export keeps every image with its alt text, and every redirect', async () => {
  const site = await startBlog();
  const aliases = ['/?p=1', '/2020/100%25 日記.html', '/a%3Fb'];
  await importInto(site, {
    '_config.yml': 'plugins: [jekyll-feed]\nbaseurl: /blog',
    '_posts/2020-01-02-a.md': post(`redirect_from: ${JSON.stringify(aliases)}`, '![構成図](/a.png)'),
    'a.png': await picture().png().toBuffer(),
  });
  await site.call('upload_image', { alt: 'Not used yet', data_base64: await smallPng() });
  const folder = scratchFolder();
  await exportBlog(site.blog, folder);
  const copy = await startBlog();
  expect(await importInto(copy, folder)).toMatchObject({ articles: [{ warnings: [] }], skipped: [], notes: [] });

  const imagesOf = ({ blog }) => blog.db.selectFrom('images').select(['id', 'alt']).orderBy('id').execute();
  expect(await imagesOf(copy)).toEqual(await imagesOf(site));
  expect((await imagesOf(copy)).map(({ alt }) => alt).sort()).toEqual(['Not used yet', '構成図']);
  for (const path of [...aliases, '/blog/2020/01/02/a.html'])
    expect((await copy.reader.request(path)).headers.get('location'), path).toBe('/articles/a');
  expect((await copy.reader.request('/blog/feed.xml')).headers.get('location')).toBe('/feed.xml');
});

function restoresWhole(from, to) {
  test(`a backup of ${from} restores whole into ${to}`, async () => {
    const property = fc.asyncProperty(histories, async (articles) => {
      const site = await startBlog({ database: from });
      await liveThrough(site, articles);
      await importInto(site, { 'a.md': post('published: true\naliases: [/old]', '検索される') });
      const { access_token } = await (await oauthApp(site)).connect();
      const erased = await site.draft();
      await trashArticle(site.blog, site.person, erased.id);
      await emptyTrash(site.blog, site.person, [erased.id]);
      const file = join(scratchFolder(), 'backup');
      await backUp(site.blog, file);
      expect([...readFileSync(file).subarray(18, 20)], 'not in WAL mode, which needs a writable folder').toEqual([
        1, 1,
      ]);
      const blog = await emptyBlog(to);
      await withBackup(file, (snapshot) => restoreSnapshot(blog, OPERATOR, snapshot));

      const [restored, original] = [await rowsOf(blog), await rowsOf(site.blog)];
      expect(Object.keys(original).sort()).toEqual([...COPIED_TABLES, 'schema_migrations'].sort());
      const withoutTraces = (rows) => ({
        ...rows,
        audit: rows.audit.filter((row) => !row.includes('blog.restore')),
        settings: rows.settings.filter((row) => !row.includes('public_version')),
      });
      expect(withoutTraces(restored)).toEqual(withoutTraces(original));
      expect([
        (await search(blog, READER, '検索', 1)).articles.length,
        (await listArticles(blog, OPERATOR, { query: '検索' })).items.length,
      ]).toEqual([1, 1]);
      expect(await authenticateToken(blog, access_token, 'blog', site.origin)).toBeDefined();
      expect((await createArticle(blog, site.person, { title: 'a', body: '' })).article.id).toBe(erased.id + 1);
    });
    await fc.assert(property, { seed: 89, numRuns: 2, endOnFailure: true });
  });
}

restoresWhole('sqlite', 'sqlite');
describeWith('postgres', 'with PostgreSQL', () => {
  restoresWhole('sqlite', 'postgres');
  restoresWhole('postgres', 'sqlite');
});

test('the commands work beside a server, and refuse a damaged backup or a place that has content', async () => {
  const cwd = scratchFolder();
  const run = (...args) => ringi(args, { cwd });
  const { origin } = await ringiServe([], { cwd });
  await run('import', folderWith({ 'a.md': post('published: true') }));
  expect((await fetch(`${origin}/articles/a`)).status).toBe(200);
  expect((await run('export', 'out')).stdout).toBe('Wrote 1 article and 0 images to out.\n');
  await run('backup', 'good');
  expect(statSync(join(cwd, 'good')).mode & 0o777).toBe(0o600);
  const bytes = readFileSync(join(cwd, 'good'));
  writeFileSync(join(cwd, 'short'), bytes.subarray(0, -4096));
  writeFileSync(
    join(cwd, 'flipped'),
    Buffer.from(bytes).fill('X', bytes.indexOf('Words.'), bytes.indexOf('Words.') + 1),
  );

  for (const [args, reason] of [
    [['export', 'out'], 'not empty'],
    [['backup', 'good'], 'exists already'],
    [['backup', 'absent/good'], 'There is no folder absent'],
    [['restore', 'good'], 'already has'],
    [['restore', 'short', '--data', 'new'], 'cut short'],
    [['restore', 'flipped', '--data', 'new'], 'checksum differs'],
    [['restore', 'absent', '--data', 'new'], 'There is no file absent'],
  ]) {
    expect(await run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  }
  expect(readdirSync(cwd).sort()).toEqual(['flipped', 'good', 'out', 'ringi-data', 'short']);
  await run('restore', 'good', '--data', 'new');
  expect(await (await fetch(`${(await ringiServe(['--data', 'new'], { cwd })).origin}/articles/a`)).text()).toContain(
    'Words.',
  );
});
