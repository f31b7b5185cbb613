import { expect, test } from 'vitest';
import { post } from '../../../support/files.ts';
import { readOldSite } from '../../../support/old-sites.ts';

const zenn = (matter = '', body = undefined) => post(`emoji: a\npublished: true\n${matter}`, body);
const qiita = (matter, body) => post(`private: false\n${matter}`, body);
const DOCUSAURUS = `const host = 'https://example.com';
const blog = { path: 'news', routeBasePath: '/', /* routeBasePath: 'old' */ };
const config: Config = { url: host, baseUrl: "/site/", i18n: { defaultLocale: 'en', locales: ['en', 'ja'] },
  presets: [['classic', { blog, docs: false } satisfies Options]] };`;

test.each([
  ['Zenn, with no user in sight', { 'articles/a.md': zenn() }, {}, { key: 'zenn:a', address: undefined }],
  [
    'Zenn, by a link to another article of the folder',
    {
      'articles/a.md': zenn(
        '',
        'https://zenn.dev/x/articles/y https://zenn.dev/x/articles/z https://zenn.dev/aki/articles/b',
      ),
      'articles/b.md': zenn(),
    },
    {},
    { address: 'https://zenn.dev/aki/articles/a' },
  ],
  [
    'Zenn, in a publication',
    { 'articles/a.md': zenn('publication_name: acme') },
    {},
    { address: 'https://zenn.dev/acme/articles/a' },
  ],
  [
    "Zenn, from a publication's page",
    { 'articles/a.md': zenn() },
    { from: 'https://zenn.dev/p/acme/' },
    { address: 'https://zenn.dev/acme/articles/a' },
  ],
  [
    'Qiita, by its url',
    { 'a.md': qiita('id: a1\nurl: https://qiita.com/aki/items/a1') },
    {},
    { key: 'qiita:a1', address: 'https://qiita.com/aki/items/a1' },
  ],
  [
    'Qiita, with a copy on Zenn',
    { 'a.md': qiita('id: a1\nurl: https://zenn.dev/aki/articles/a') },
    { from: 'https://qiita.com/aki/' },
    { address: 'https://qiita.com/aki/items/a1', aliases: ['https://zenn.dev/aki/articles/a'] },
  ],
  [
    'Qiita, posted only on Zenn',
    { 'a.md': qiita("id: ''\nurl: https://zenn.dev/aki/articles/a") },
    {},
    { key: 'zenn:a', address: 'https://zenn.dev/aki/articles/a' },
  ],
  [
    'a plain folder, with a whole url',
    { 'a.md': post('draft: false\nurl: https://example.com/?p=123') },
    {},
    { address: 'https://example.com/?p=123', aliases: [] },
  ],
  [
    'an export',
    { 'a.md': post('published: true\naliases: [/日記/a%3Fb]\nringi: {revision: 2}') },
    {},
    { aliases: ['/日記/a%3Fb'], exported: new Map([['revision', '2']]) },
  ],
  ['Hugo, with a query', { 'hugo.toml': '', 'content/posts/a.md': post('url: /?p=123') }, {}, { address: '/?p=123' }],
  [
    'Hugo, with aliases and another front page',
    {
      'hugo.toml': 'baseURL = "https://old.example/x/"',
      'content/posts/a/index.md': post('aliases: [/b, c, ../d.html]'),
    },
    { from: 'https://example.com/y/' },
    {
      address: 'https://example.com/y/posts/a/',
      aliases: ['b', 'posts/c', 'd.html'].map((path) => `https://example.com/y/${path}`),
    },
  ],
  [
    'Jekyll, with a CNAME and a past on WordPress',
    { CNAME: 'blog.example\n', '_posts/2020-01-02-a.md': post('guid: http://old.example/?p=7\nredirect_from: /b') },
    {},
    {
      address: 'https://blog.example/2020/01/02/a.html',
      aliases: ['https://blog.example/b', 'http://old.example/?p=7'],
    },
  ],
  [
    "Jekyll, where the day depends on the machine's zone",
    { '_posts/2020-01-02-a.md': post('date: 2020-01-02 01:00:00 +0900') },
    {},
    { address: '/2020/01/01/a.html', aliases: ['/2020/01/02/a.html'] },
  ],
  [
    'Docusaurus, by default',
    { 'docusaurus.config.js': '', 'blog/go/2021-08-26-a/index.md': post() },
    {},
    { address: '/blog/2021/08/26/go/a' },
  ],
  [
    'Docusaurus, by its config',
    { 'docusaurus.config.ts': DOCUSAURUS, 'news/a.md': post('slug: b') },
    {},
    { address: 'https://example.com/site/b', aliases: ['https://example.com/site/ja/b'] },
  ],
  [
    'Astro, by the page that shows its posts',
    {
      'astro.config.mjs': "export default defineConfig({ site: 'https://example.com', base: '/x' })",
      'src/pages/posts/[...slug]/index.astro': '',
      'src/pages/tags/[id].astro': '',
      'src/data/blog/Go/My Post.md': post(),
    },
    {},
    { address: 'https://example.com/x/posts/go/my-post/' },
  ],
])('the old address on %s', async (_, files, options, expected) => {
  expect((await readOldSite(files, options)).published[0]).toMatchObject(expected);
});

test.each([
  [
    'Hugo',
    {
      'hugo.toml': 'baseURL = "https://example.com/x"\noutputFormats.RSS.baseName = "feed"',
      'content/post/a.md': post(),
    },
    ['/x/feed.xml', '/x/post/feed.xml'],
  ],
  [
    'Jekyll',
    { '_config.yml': 'baseurl: /x', 'atom.xml': '', '_posts/2020-01-02-a.md': post() },
    ['/x/feed.xml', '/x/atom.xml'],
  ],
  ['Docusaurus', { 'docusaurus.config.js': '' }, ['/blog/rss.xml', '/blog/atom.xml']],
  ['Astro', { 'astro.config.mjs': '', 'src/pages/rss.xml.js': '' }, ['/rss.xml']],
])('the feeds of %s', async (_, files, feeds) => {
  expect((await readOldSite(files)).feeds).toEqual(feeds);
});

test('a translation leads to its post, unless only the translation was public', async () => {
  const { entries } = await readOldSite({
    'hugo.toml': '[languages.en]\n[languages.ja]\n[languages.de]',
    'content/posts/a.md': post(),
    'content/posts/a.ja.md': post('slug: あ'),
    'content/posts/a.de.md': post('draft: true'),
    'content/posts/b.md': post('draft: true'),
    'content/posts/b.ja.md': post(),
    'content/posts/c.md': post('translationKey: k'),
    'content/posts/d.ja.md': post('translationKey: k'),
  });
  expect(entries).toMatchObject({
    'content/posts/a.md': { aliases: ['/ja/posts/%E3%81%82/'] },
    'content/posts/a.ja.md': { reason: 'It is a translation of content/posts/a.md.', failed: false },
    'content/posts/b.ja.md': { address: '/ja/posts/b/', whyDraft: undefined },
    'content/posts/c.md': { aliases: ['/ja/posts/d/'] },
  });
});
