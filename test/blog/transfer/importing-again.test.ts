import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { change } from '../../../src/audit/change.ts';
import { requireArticle } from '../../../src/blog/articles/queries/articles.ts';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { correctArticle } from '../../../src/blog/publishing/corrections/corrections.ts';
import { goLive } from '../../../src/blog/publishing/transitions.ts';
import { emptyTrash, trashArticle } from '../../../src/blog/publishing/trash.ts';
import { picture, startBlog } from '../../support/blog.ts';
import { folderWith, importInto, post } from '../../support/files.ts';
import { unpackFixture } from '../../support/fixtures.ts';
import { onEachDatabase, scratchFolder } from '../../support/needs.ts';
import { schemaOneOnPostgres } from '../../support/schema-1.ts';

const OPEN = 'published: true';
const titled = (title, body, matter = '') => `---\ntitle: ${title}\n${OPEN}\n${matter}\n---\n${body}`;

test('a file keeps its article when it is copied, or moved and later changed', async () => {
  const site = await startBlog();
  const root = folderWith({ 'posts/a.md': post(OPEN), 'posts/b.md': post(OPEN, 'b') });
  await importInto(site, root);
  folderWith({ 'drafts/a.md': post(OPEN) }, root);
  renameSync(join(root, 'posts/b.md'), join(root, 'b.md'));
  expect((await importInto(site, root)).articles).toMatchObject([{ source: 'drafts/a.md', id: 3 }]);
  folderWith({ 'b.md': post(OPEN, 'more'), 'posts/a.md': post(`${OPEN}\naliases: /old\nauthor: Aki`) }, root);
  expect((await importInto(site, root)).articles).toMatchObject([{ id: 2 }, { id: 1, status: 'published' }]);
  expect((await site.reader.request('/old')).headers.get('location')).toBe('/articles/a');
  expect(await site.call('get_article', { id: 1 })).toMatchObject({ author: 'Aki' });
});

test('an article that was put back to an older revision stays there', async () => {
  const site = await startBlog();
  const root = scratchFolder();
  const importBody = (body) => importInto(site, folderWith({ 'a.md': post(OPEN, body) }, root));
  await importBody('1');
  await importBody('2');
  await change(site.blog, site.person, async (current) => goLive(current, await requireArticle(current.tx, 1), 1));
  expect((await importBody('3')).skipped).toMatchObject([{ reason: expect.stringContaining('was kept') }]);
});

test.each([
  ['as it was', titled('A', 'one', 'date: 2020-01-02'), 1],
  ['with a new text', titled('A', 'two', 'date: 2020-01-02'), 1],
  ['with a new title', titled('B', 'one', 'date: 2020-01-02'), 1],
  ['as another post of the same title', titled('A', 'two', 'date: 2021-03-04'), 2],
])('a file that is replaced by one of another name, %s', async (_, text, id) => {
  const site = await startBlog();
  const root = folderWith({ 'old.md': titled('A', 'one', 'date: 2020-01-02') });
  await importInto(site, root);
  rmSync(join(root, 'old.md'));
  expect((await importInto(site, folderWith({ 'new.md': text }, root))).articles).toMatchObject([{ id }]);
  expect(await site.reader.status('/articles/old')).toBe(id === 1 ? 301 : 200);
});

const entry = (title, name, more = '') =>
  `TITLE: ${title}\nBASENAME: ${name}\nSTATUS: Publish\nDATE: 01/0${title.length}/2020 10:00:00\n${more}-----\nBODY:\n<p>${title}</p>\n-----\n--------\n`;
const exportFile = (text, root) => join(folderWith({ 'export.txt': text }, root), 'export.txt');
const hugoSite = (files, root) => folderWith({ 'hugo.toml': '', ...files }, root);

test.each([
  [
    'two sites with a file and a title in common',
    () => hugoSite({ 'content/posts/hello.md': titled('Hello', 'a', 'date: 2018-01-02') }),
    () => hugoSite({ 'content/posts/hello.md': titled('Hello', 'b', 'date: 2023-01-02') }),
  ],
  [
    'two exports that start with the same sample post',
    () => exportFile(entry('A', 'x')),
    () => exportFile(entry('A', 'x').replace('2020', '2023')),
  ],
  ['two exports with an address in common', () => exportFile(entry('A', 'x')), () => exportFile(entry('BB', 'x'))],
  [
    'two exports in turn at one path',
    (root) => exportFile(entry('A', 'x'), root),
    (root) => exportFile(entry('BB', 'x'), root),
  ],
])('%s are two blogs', async (_, first, second) => {
  const site = await startBlog();
  const root = scratchFolder();
  await importInto(site, first(root));
  expect((await importInto(site, second(root))).articles).toMatchObject([{ id: 2 }]);
  expect((await importInto(site, first(root))).skipped).toMatchObject([{ reason: 'It is already article 1.' }]);
});

const zenn = (title, body) => titled(title, body, 'emoji: a');

test.each([
  [
    'a file name',
    { 'a.md': titled('A', 'shared'), 'review.md': titled('Review', 'ours', 'date: 2020-12-31') },
    { 'a.md': titled('A', 'shared'), 'review.md': titled('Review', 'theirs', 'date: 2021-12-31') },
    [3],
  ],
  [
    'nothing else, on Zenn and Qiita',
    { 'articles/a.md': zenn('A', 'shared'), 'articles/b.md': zenn('B', 'b') },
    { 'qiita.config.json': '{}', 'public/a.md': '---\ntitle: A\nid: a1\nprivate: true\n---\nshared' },
    [3],
  ],
])('a second blog that shares a post, and %s, changes no article of the first', async (_, first, second, ids) => {
  const site = await startBlog();
  await importInto(site, first);
  expect((await importInto(site, second)).articles.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['moved to the drafts', { '_posts/2020-01-02-a.md': post() }, { '_drafts/a.md': post('', 'new') }],
  [
    'given another date',
    { '_posts/2020-01-02-a.md': post() },
    { '_posts/2020-03-04-a.md': post('published: false', 'new') },
  ],
  [
    'rewritten with all the others',
    Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.md`, titled(name, name, 'date: 2020-01-02')])),
    Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.md`, titled(name + name, name + name, 'draft: true')])),
  ],
])('a post that is edited and %s, and so turns private, goes down', async (_, before, after) => {
  const site = await startBlog();
  const root = folderWith({ '_config.yml': '', ...before });
  await importInto(site, root);
  for (const path of Object.keys(before)) rmSync(join(root, path));
  expect((await importInto(site, folderWith(after, root))).articles[0]).toMatchObject({ id: 1, status: 'draft' });
});

test('numbered files keep their articles when a new one comes before them', async () => {
  const site = await startBlog();
  const [a, b] = [titled('A', 'a', 'slug: a'), titled('B', 'b', 'slug: b')];
  const root = folderWith({ '1.md': a });
  await importInto(site, root);
  const { articles } = await importInto(site, folderWith({ '1.md': b, '2.md': a }, root));
  expect(articles).toMatchObject([{ id: 2, title: 'B' }]);
});

test("an export's only post is known by its id and date", async () => {
  const site = await startBlog();
  await importInto(site, exportFile(entry('A', 'x')));
  const { articles } = await importInto(site, exportFile(entry('B', 'x').replace('Publish', 'Draft')));
  expect(articles).toMatchObject([{ id: 1, status: 'draft' }]);
});

test('a post of an export keeps its article under a new address', async () => {
  const site = await startBlog();
  await importInto(site, exportFile(entry('A', 'old')));
  const { articles } = await importInto(site, exportFile(entry('A', 'new').replace('Publish', 'Draft')));
  expect(articles).toMatchObject([{ id: 1, status: 'draft' }]);
});

test('a file that is moved out of the content takes its article down, and one that fails says that it stays', async () => {
  const site = await startBlog();
  const root = hugoSite({ 'content/posts/a.md': titled('A', 'a'), 'content/posts/b.md': titled('B', 'b') });
  await importInto(site, root);
  rmSync(join(root, 'content/posts/a.md'));
  folderWith({ 'private/a.md': titled('A', 'a'), 'content/posts/b.md': titled('B', 'b', 'date: TBD 2020') }, root);
  expect((await importInto(site, root)).skipped).toMatchObject([
    { failed: true, warnings: ['Article 2 stays as it was.'] },
    { source: 'private/a.md', warnings: [expect.stringContaining('taken down')] },
  ]);
  expect(await site.reader.status('/articles/a')).toBe(404);
});

test('a config that can no longer be read stops the import, and takes nothing down', async () => {
  const site = await startBlog();
  const root = hugoSite({ 'content/posts/a.md': post() });
  await importInto(site, root);
  await expect(importInto(site, folderWith({ 'hugo.toml': 'a = ' }, root))).rejects.toThrow('hugo.toml cannot be read');
  expect(await site.reader.status('/articles/a')).toBe(200);
});

test('a post whose date moves ahead goes down until then, and loses its old date', async () => {
  const site = await startBlog();
  const root = folderWith({ 'a.md': titled('A', 'a', 'date: 2020-01-02') });
  await importInto(site, root);
  const { articles } = await importInto(site, folderWith({ 'a.md': titled('A', 'a', 'date: 2999-01-02') }, root));
  expect(articles).toMatchObject([{ status: 'scheduled', warnings: ['It was taken down until its new date.'] }]);
  expect(await requireArticle(site.blog, 1)).toMatchObject({ published_at: null });
});

test('a file without a date keeps the day of its first import, and a repeat changes nothing', async () => {
  const site = await startBlog();
  const root = folderWith({ 'a.md': post(OPEN, '<b>a</b> [b](gone.md)') });
  await importInto(site, root);
  const before = await requireArticle(site.blog, 1);
  expect(await importInto(site, root)).toMatchObject({
    articles: [],
    skipped: [{ reason: 'It is already article 1.', warnings: [expect.stringContaining('gone.md')] }],
  });
  expect(await requireArticle(site.blog, 1)).toEqual(before);
});

test("an edit on Qiita is an update, and doesn't move the date that the article went live with", async () => {
  const site = await startBlog();
  const root = scratchFolder();
  async function datesAfter(year, isPrivate = false) {
    const text = post(`id: a\nprivate: ${isPrivate}\nupdated_at: ${year}-01-02`, `As of ${year}`);
    await importInto(site, folderWith({ 'a.md': text }, root));
    const { published_at, live_at } = await requireArticle(site.blog, 1);
    return [published_at, live_at].map((date) => date?.slice(0, 4));
  }
  await datesAfter(2019, true);
  expect(await datesAfter(2021)).toEqual(['2021', '2021']);
  expect(await datesAfter(2022)).toEqual(['2021', '2022']);
  expect((await importInto(site, root)).articles).toEqual([]);
  expect(await datesAfter(2020)).toEqual(['2020', '2020']);
});

test('a link gains its target when that is imported, in one more revision that is no update', async () => {
  const site = await startBlog();
  const root = folderWith({ 'a.md': titled('A', '[b](b.md)') });
  await importInto(site, root);
  const { live_at } = await requireArticle(site.blog, 1);
  await importInto(site, folderWith({ 'b.md': titled('B', 'b') }, root));
  expect(await site.call('get_article', { id: 1 })).toMatchObject({ body: '[b](/articles/b)', live_revision: 3 });
  expect(await requireArticle(site.blog, 1)).toMatchObject({ live_at });
});

test("a person's corrections outlast an import, which never publishes those of a draft", async () => {
  const site = await startBlog();
  const matter = 'date: 2020-01-02\nauthor: Aki';
  const root = folderWith({ 'a.md': titled('A', 'one', matter), 'b.md': post(`published: false\n${matter}`) });
  await importInto(site, root);
  const date = '2019-05-06T00:00:00.000Z';
  for (const id of [1, 2]) await correctArticle(site.blog, site.person, { id, date, author: { name: 'Ren' } });
  await importInto(site, folderWith({ 'a.md': titled('A', 'two', matter), 'b.md': post(`${OPEN}\n${matter}`) }, root));
  expect(await requireArticle(site.blog, 1)).toMatchObject({
    live_revision: 2,
    published_at: date,
    author_name: 'Ren',
  });
  expect(await requireArticle(site.blog, 2)).toMatchObject({ status: 'draft' });
});

test('a file that turns out to be no post takes its article down, unless people have published their own', async () => {
  const site = await startBlog();
  const root = folderWith({ 'content/about.md': titled('A', 'a'), 'content/team.md': titled('B', 'b') });
  await importInto(site, root);
  await site.approve(await site.ask(await site.edit({ id: 2, revision: 1 }, { body: 'ours' })));
  const { skipped } = await importInto(site, folderWith({ 'hugo.toml': '', 'content/posts/c.md': post() }, root));
  expect(skipped[0]).toMatchObject({ source: 'content/about.md', warnings: [expect.stringContaining('taken down')] });
  expect(await site.reader.status('/articles/about')).toBe(404);
  expect(await site.reader.status('/articles/team')).toBe(200);
});

onEachDatabase((database) => {
  test('77 files that want one slug all go live, once, also after an interruption', async () => {
    const site = await startBlog({ database });
    const root = folderWith(
      Object.fromEntries(
        Array.from({ length: 77 }, (_, n) => [`_posts/2019-${(n % 12) + 1}-${(n % 7) + 1}-news.md`, post()]),
      ),
    );
    const interrupt = ({ done }) => expect(done).toBeLessThan(30);
    await expect(importInto(site, root, { onProgress: interrupt })).rejects.toThrow();
    expect((await importInto(site, root)).articles).toHaveLength(47);
    const moved = scratchFolder();
    cpSync(root, moved, { recursive: true });
    expect((await importInto(site, moved)).articles).toEqual([]);
    expect(new Set((await site.reader.text('/sitemap.xml')).match(/articles\/news[^<]*/g)).size).toBe(77);
  });

  test('a changed file adds a revision, but never over what was done in Ringi', async () => {
    const site = await startBlog({ database });
    const files = (body, last = OPEN) => ({
      'a.md': post(OPEN, `a${body}`),
      'b.md': post(OPEN, `b${body}`),
      'c.md': post(OPEN, `c${body}`),
      'd.md': post(last, 'd'),
    });
    const root = folderWith(files('1'));
    await importInto(site, root);
    await site.edit({ id: 2, revision: 1 }, { body: 'mine' });
    await site.approve(await site.call('unpublish_article', { id: 3 }));
    await importInto(site, folderWith(files('2', 'published: false'), root));
    expect(await Promise.all([1, 2, 3, 4].map((id) => site.call('get_article', { id })))).toMatchObject([
      { body: 'a2', live_revision: 2, slug: 'a' },
      { body: 'mine', live_revision: 1 },
      { body: 'c1', status: 'draft' },
      { status: 'draft' },
    ]);
    expect((await importInto(site, { 'a.md': '# Another blog\nwith the same file name' })).articles).toMatchObject([
      { id: 5 },
    ]);
  });

  test("a file that turns private takes its article down under a token's draft, and only once", async () => {
    const site = await startBlog({ database });
    const root = folderWith({ 'a.md': post(OPEN) });
    await importInto(site, root);
    const draft = await site.edit({ id: 1, revision: 1 }, { body: 'by an app' });
    const { articles } = await importInto(site, folderWith({ 'a.md': post('published: false') }, root));
    expect(articles).toMatchObject([
      { status: 'draft', warnings: expect.arrayContaining([expect.stringContaining('taken down')]) },
    ]);
    expect(await site.reader.status('/articles/a')).toBe(404);
    expect(await site.call('get_article', { id: 1 })).toMatchObject({ body: 'by an app' });

    await site.approve(await site.ask(draft));
    await importInto(site, root);
    expect(await site.reader.status('/articles/a')).toBe(200);
  });

  test('an article that was erased under schema 1 does not come back either', async () => {
    const { data, file } = unpackFixture('schema-1');
    const earlier = new DatabaseSync(file);
    const record = earlier.prepare(
      "insert into audit (at, actor, action, article_id, detail) values ('2026-01-01T00:00:00.000Z', 'operator', ?, 999, ?)",
    );
    record.run('article.import', '{"revision":1}');
    record.run('article.erase', '{"title":"Gone"}');
    earlier.exec('delete from imports');
    earlier.close();
    const blog = await openBlog(database === 'sqlite' ? { data } : await schemaOneOnPostgres(file));
    onTestFinished(() => closeBlog(blog));
    const { skipped } = await importInto({ blog }, { 'a.md': titled('Gone', 'a') });
    expect(skipped).toMatchObject([{ reason: 'It was article 999, which has been erased.' }]);
  });

  test('an erased article does not come back, even when its file is renamed or changed', async () => {
    const site = await startBlog({ database });
    const root = folderWith({ 'a.md': post(OPEN) });
    await importInto(site, root);
    await trashArticle(site.blog, site.person, 1);
    await emptyTrash(site.blog, site.person, [1]);
    renameSync(join(root, 'a.md'), join(root, 'b.md'));
    const erased = { articles: [], skipped: [{ source: 'b.md', reason: expect.stringContaining('erased') }] };
    expect(await importInto(site, root)).toMatchObject(erased);
    folderWith({ 'b.md': post(OPEN, '![](a.png)'), 'a.png': await picture().png().toBuffer() }, root);
    expect(await importInto(site, root)).toMatchObject(erased);
    expect(await site.blog.db.selectFrom('images').select('id').execute()).toEqual([]);
  });
});
