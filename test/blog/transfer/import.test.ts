import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/base/refusal.ts';
import { saveSite } from '../../../src/blog/settings/site.ts';
import { parseDate } from '../../../src/blog/transfer/dates.ts';
import { splitFrontMatter } from '../../../src/blog/transfer/front-matter.ts';
import { datesOf } from '../../../src/blog/transfer/sites/metadata.ts';
import { picture, startBlog } from '../../support/blog.ts';
import { ringi } from '../../support/command.ts';
import { folderWith, importInto, post } from '../../support/files.ts';
import { onEachDatabase, scratchFolder } from '../../support/needs.ts';

const PNG = await picture().png().toBuffer();
const OPEN = 'published: true';
const CLEAN =
  '---\ntitle: 認証 1.10\nslug: auth\ndate: 2020-01-02 09:00\ntopics: [Go, 設計]\nsummary: 要約\nauthor: 開発部\npublished: true\n---\n本文\n';

test('a file gives the same article however it was saved', async () => {
  const variants = {
    clean: CLEAN,
    crlf: CLEAN.replaceAll('\n', '\r\n'),
    cr: CLEAN.replaceAll('\n', '\r'),
    bom: `\uFEFF${CLEAN}`,
    padded: `\n${CLEAN.replaceAll('---', '--- ')}`,
    capitals: CLEAN.replace(/^[a-z]+:/gm, (key) => key.toUpperCase()),
    string: CLEAN.replace('[Go, 設計]', 'Go、設計'),
    objects: CLEAN.replace('topics: [Go, 設計]', 'tags:\n- {name: Go, versions: []}\n- name: 設計'),
    dated: CLEAN.replace('published: true\n', '').replace('date:', 'published:'),
    control: CLEAN.replace('認証 1.10', '認証\u000C1.10'),
    toml: '+++\ntitle = "認証 1.10"\nslug = "auth"\ndate = 2020-01-02T09:00:00\ntags = ["Go", "設計"]\ndescription = "要約"\ndraft = false\n[params]\nauthor = "開発部"\n+++\n本文\n',
  };
  for (const [name, text] of Object.entries(variants)) {
    const site = await startBlog();
    await saveSite(site.blog, site.person, { name: 'a', description: '', language: 'ja', timeZone: 'Asia/Tokyo' });
    expect((await importInto(site, { 'a.md': text })).articles, name).toMatchObject([{ warnings: [] }]);
    expect(await site.call('get_article', { id: 1 }), name).toMatchObject({
      title: '認証 1.10',
      slug: 'auth',
      topics: ['Go', '設計'],
      summary: '要約',
      author: '開発部',
      body: text.slice(text.indexOf('本文')),
    });
    expect(await site.reader.text('/authors/開発部'), name).toContain('2020-01-02T00:00:00.000Z');
  }
});

test.each([
  ['2019-1-7', '2019-01-06T15:00'],
  ['2019/01/07 10:30', '2019-01-07T01:30'],
  ['２０１９年１月７日(月) 10時30分', '2019-01-07T01:30'],
  ['2019-01-07 10:30:00 -0500', '2019-01-07T15:30'],
  ['2019-01-07T10:30:00.000Z', '2019-01-07T10:30'],
  ['January 7th, 2019 1:30 PM UTC', '2019-01-07T13:30'],
  ['Mon, 07 Jan 2019 10:30:00 +09:00', '2019-01-07T01:30'],
  ['20190107', '2019-01-06T15:00'],
  ['31/01/2019', '2019-01-30T15:00'],
])('in Tokyo, the date %s is %s UTC', (text, instant) => {
  expect(parseDate(text, 'Asia/Tokyo')).toBe(`${instant}:00.000Z`);
});

test.each(['2021/08/27/a.md', '2021/08-27-a.md', '2021-08-27/a.md'])('the path %s gives a date', (path) => {
  expect(datesOf(new Map(), `blog/${path}`, 'UTC').date).toBe('2021-08-27T00:00:00.000Z');
});

test('each bad file is named with its cause, and stops nothing', async () => {
  const ran = join(scratchFolder(), 'ran');
  const bad = {
    'sjis.md': [Buffer.from([0x94, 0x46, 0x8f, 0xd8]), 'not UTF-8'],
    'script.md': [`---js\n{ a: require('fs').writeFileSync(${JSON.stringify(ran)}, '') }\n---\n`, 'none is ever run'],
    'colon.md': [post('summary: a: b'), 'not valid YAML on line 3'],
    'open.md': ['---\ndraft: true\n', 'never closed'],
    'twice.md': [post('draft: true\nDraft: false'), 'twice'],
    'again.md': [post('draft: true\ndraft: false'), 'twice'],
    'loop.md': [post('a: &x [*x]\nA: 1'), 'twice'],
    'day.md': [post('date: 01/02/2024'), 'day or its month first'],
    'february.md': [post('date: 2023-02-30'), 'cannot be read'],
    'nul.md': [post('', 'a\0b'), 'NUL'],
    'huge.md': ['a'.repeat(6 * 2 ** 20), 'limit of 5 MB'],
  };
  const root = folderWith({
    ...Object.fromEntries(Object.entries(bad).map(([name, [text]]) => [name, text])),
    'z.md': post(),
  });
  const { code, stdout } = await ringi(['import', root, '--json']);
  const { articles, skipped } = JSON.parse(stdout);
  expect([code, existsSync(ran), articles.map(({ source }) => source)]).toEqual([1, false, ['z.md']]);
  for (const [source, [, cause]] of Object.entries(bad))
    expect(skipped).toContainEqual({ source, reason: expect.stringContaining(cause), failed: true });
});

test('any front matter and any date is read or refused, and the body is the end of the file', () => {
  const pieces = [
    '---',
    '+++',
    '\n',
    '\r\n',
    'a: ',
    'a = ',
    '[',
    ']',
    '{',
    '"',
    '&x ',
    '*x',
    '<<: ',
    '!!js/function ',
    '- ',
    '2020-1-2',
    'T',
    '9:00',
    '+99',
    ' ',
    '\0',
  ];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })))
    .map((parts) => parts.join(''));
  const orRefusal = (read) => {
    try {
      read();
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  };
  const property = fc.property(fc.constantFrom('---', '+++'), text, (fence, matter) => {
    const file = `${fence}\n${matter}\n${fence}\nbody`;
    orRefusal(() => expect(file.endsWith(splitFrontMatter(file).body)).toBe(true));
    orRefusal(() => expect(parseDate(`2020-1-2${matter}`, 'Asia/Tokyo')).toMatch(/^20\d\d-.*Z$/));
  });
  fc.assert(property, { seed: 8, numRuns: 3000 });
});

test('a linked folder is named, and neither it nor a bad list of authors stops the rest', async () => {
  const root = folderWith({ 'a.md': post(), '_data/authors.yml': 'a: {name: b, Name: c}' });
  symlinkSync(folderWith({ 'b.md': post() }), join(root, 'posts'));
  expect(await importInto(await startBlog(), root)).toMatchObject({
    articles: [{ source: 'a.md' }],
    skipped: [{ source: 'posts/', reason: expect.stringContaining('link') }],
  });
});

onEachDatabase((database) => {
  test("old URLs redirect, and images' hosts are allowed, for public articles alone", async () => {
    const site = await startBlog({ database });
    const { allowed_hosts } = await importInto(site, {
      'a.md': post(
        `${OPEN}\naliases: [/2020/日記/, /articles/before]\nredirect_from: /old.html`,
        '![](https://github.com/a.png)',
      ),
      'b.md': post('aliases: /secret', '![](https://secret.example/a.png)'),
    });
    for (const path of ['/2020/日記', '/2020/日記/index.html', '/articles/before', '/old.html'])
      expect((await site.reader.request(path)).headers.get('location')).toBe('/articles/a');
    expect([await site.reader.status('/secret'), allowed_hosts]).toEqual([404, ['github.com']]);
    expect((await site.reader.request('/articles/a')).headers.get('content-security-policy')).toContain(
      'https://*.githubusercontent.com',
    );
    expect(await site.reader.text('/search?q=hello')).toContain('/articles/a');
  });
});

test('a dry run reports what the import then does, and changes nothing', async () => {
  const root = folderWith({ 'a.md': post(OPEN, '![](a.png)'), 'a.png': PNG });
  const data = join(scratchFolder(), 'data');
  const run = (...flags) => ringi(['import', root, '--data', data, '--json', ...flags]);
  const rehearsed = await run('--dry-run');
  expect([existsSync(data), rehearsed.stderr]).toEqual([false, '1 of 1 post\n']);
  expect(await run()).toEqual(rehearsed);
  folderWith({ 'b.md': post() }, root);
  const before = readFileSync(join(data, 'ringi.db'));
  expect(JSON.parse((await run('--dry-run')).stdout).articles).toMatchObject([{ source: 'b.md' }]);
  expect(readFileSync(join(data, 'ringi.db')).equals(before)).toBe(true);
});

test('a dry run does not claim to have allowed a host', async () => {
  const root = folderWith({ 'a.md': post(OPEN, '![](https://images.example/a.png)') });
  const report = async (...flags) => (await ringi(['import', root, ...flags])).stdout;
  expect(await report('--dry-run')).toContain('Images would be allowed from: images.example');
  expect(await report()).toContain('Images are now allowed from: images.example');
});

test("with several admins a file that names no author gets none, and the admin's list leaves no gap for one", async () => {
  const site = await startBlog();
  await site.secondAgent();
  await importInto(site, { 'a.md': post(), 'b.md': post('author: Aki') });
  const list = await (await site.signIn()).text('/admin/articles');
  expect(list).toContain('<small><bdi>Aki</bdi> · revision 1');
  expect(list).toContain('<small>revision 1');
});

test.each([
  ['a folder without articles', () => [folderWith({ 'a.txt': 'a' })], 'holds no articles'],
  ['a file that is no export', () => [join(folderWith({ 'a.txt': 'a' }), 'a.txt')], 'a.txt'],
  ['a path that does not exist', () => ['absent'], 'There is no folder or file absent'],
  ['an old address that is none', () => [folderWith({ 'a.md': post() }), '--from', 'ftp://a'], 'front page'],
])('%s is an error', async (_, args, cause) => {
  expect(await ringi(['import', ...args()])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});
