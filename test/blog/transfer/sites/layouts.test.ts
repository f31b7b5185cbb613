import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBlog } from '../../../support/blog.ts';
import { folderWith, importInto, post } from '../../../support/files.ts';
import { outcomeOf, readOldSite } from '../../../support/old-sites.ts';

const zenn = (published) => post(`emoji: "🤖"\ntype: tech\npublished: ${published}`);
const qiita = (matter) => post(`tags: [a]\n${matter}`);

// Each file with what becomes of it. One with no outcome is no Markdown, or is never looked at.
const SITES = {
  Zenn: [
    ['articles/open.md', zenn(true), 'public'],
    ['articles/closed.md', zenn(false), 'draft'],
    ['articles/later.md', zenn('true\npublished_at: 2999-06-12 09:03'), 'public'],
    ['articles/silent.md', post('emoji: a'), 'draft'],
    ['articles/open/sample/test.md', 'x', 'skipped'],
    ['books/one/chapter.md', post(), 'skipped'],
    ['README.md', '# Blog', 'skipped'],
    ['node_modules/a/b.md', zenn(true)],
  ],
  Qiita: [
    ['qiita.config.json', '{}'],
    ['public/open.md', qiita('private: false\nid: abc\nignorePublish: false'), 'public'],
    ['public/limited.md', qiita('private: true\nid: abd'), 'draft'],
    ['public/ignored.md', qiita('private: false\nid: abe\nignorePublish: true'), 'draft'],
    ['public/unposted.md', qiita('private: false\nid: null'), 'draft'],
    ['public/handwritten.md', qiita('private: false'), 'draft'],
    ['public/team.md', qiita('private: false\nid: abf\nurl: https://acme.qiita.com/a/items/abf'), 'draft'],
    ['public/.remote/abc.md', qiita('private: false\nid: abc')],
  ],
  Jekyll: [
    [
      '_config.yml',
      'title: a\ntitle: b\nexclude: [_posts/old, /docs, "*.gemspec", "**/*-internal.md"]\ndefaults:\n- scope: {path: _posts/team}\n  values: {published: false}\n- scope: {type: pages}\n  values: {hidden: true}',
    ],
    ['docs/_posts/2019-01-01-demo.md', post(), 'draft'],
    ['_posts/2019-01-02-plan-internal.md', post(), 'draft'],
    ['_archive/_posts/2019-01-03-gone.md', post(), 'draft'],
    ['_posts/2019_01_04_misnamed.md', post(), 'draft'],
    ['_posts/2019-01-05-wordpress.html', post(), 'public'],
    ['_posts/2019-01-05-old.textile', post(), 'failed'],
    ['_posts/2019-01-05-twice.md', post('comments: true\ncomments: false'), 'public'],
    ['_posts/2019-01-05-moved.md', post('redirect_to: https://example.com/'), 'draft'],
    ['index.html', post()],
    ['_posts/2019-1-7-open.md', post(), 'public'],
    ['news/_posts/2019-01-08-nested.markdown', post(), 'public'],
    ['_posts/2019-01-09-closed.md', post('published: false'), 'draft'],
    ['_posts/undated.md', post(), 'draft'],
    ['_posts/team/2019-01-10-a.md', post(), 'draft'],
    ['_posts/old/2019-01-11-b.md', post(), 'draft'],
    ['_drafts/2019-01-12-idea.md', post(), 'draft'],
    ['about.md', post(), 'skipped'],
    ['vendor/theme/_posts/2019-01-01-demo.md', post(), 'skipped'],
  ],
  Hugo: [
    ['hugo.toml', String.raw`ignoreFiles = ['\.Rmd$', '_cache$', 'posts/wip-.*\.md$', '^(a+)+/memo/']`],
    [
      'config/_default/module.json',
      '{"mounts": [{"source": "content", "target": "content", "excludeFiles": "posts/hr/**"}]}',
    ],
    ['content/posts/wip-plan.md', post(), 'draft'],
    ['content/posts/hr/pay.md', post(), 'draft'],
    ['content/posts/themed.md', post('params: {private: true}'), 'draft'],
    ['content/posts/emacs.org', '#+title: a', 'failed'],
    ['content/posts/knitted.Rmd', post(), 'skipped'],
    ['content/posts/demo.html', '<p>a</p>', 'draft'],
    ['content/posts/template.md', post('hide: [toc]\nstatus: evergreen\ndraft:'), 'public'],
    ['content/posts/pending.md', post('status: pending'), 'draft'],
    ['content/posts/open.md', '+++\ntitle = "a"\ndate = 2020-01-02\n+++\nb', 'public'],
    ['content/posts/templates/index.md', post(), 'public'],
    ['content/posts/templates/part.md', post(), 'skipped'],
    ['content/posts/closed.md', '+++\nDraft = true\n+++\nb', 'draft'],
    ['content/posts/expired.md', post('expiryDate: 2020-01-01'), 'draft'],
    ['content/posts/unbuilt.md', post('_build: {render: never}'), 'draft'],
    ['content/posts/team/_index.md', post('cascade: {draft: true}'), 'skipped'],
    ['content/posts/team/plan.md', post(), 'draft'],
    ['content/about.md', post(), 'skipped'],
    ['archetypes/default.md', post(), 'skipped'],
  ],
  Astro: [
    ['astro.config.mjs', ''],
    ['src/content.config.ts', "glob({ base: './src/content/blog', pattern: ['**/*.(md|mdx)', '!team/**'] })"],
    ['src/content/blog/team/plan.md', post(), 'draft'],
    ['src/content/blog/open.mdx', post("pubDate: 'Jul 08 2022'"), 'public'],
    ['src/content/blog/dated.md', post('published: 2022-07-01\ndraft: true'), 'draft'],
    ['src/content/blog/_hidden.md', post(), 'draft'],
    ['src/content/spec/about.md', post(), 'skipped'],
  ],
  Docusaurus: [
    ['website/docusaurus.config.ts', ''],
    ['website/blog/2021-08-26-welcome/index.md', post(), 'public'],
    ['website/blog/2021-08-27-quiet.md', post('unlisted: true'), 'draft'],
    ['website/blog/_partial.mdx', 'a', 'draft'],
    ['website/i18n/ja/docusaurus-plugin-content-blog/2021-08-26-welcome/index.md', post(), 'skipped'],
    ['website/docs/intro.md', post(), 'skipped'],
  ],
  Markdown: [
    ['a.md', post('Published: Yes'), 'public'],
    ['b.md', post('draft: "false"'), 'public'],
    ['c.md', post('published: 2020-01-02'), 'public'],
    ['security.md', post('date: 2020-01-02'), 'draft'],
    ['e.md', post('published: true\nprivate: true'), 'draft'],
    ['f.md', post('published: true\ndraft: maybe'), 'draft'],
    ['g.md', post('published:'), 'draft'],
    ['h.md', post('published: false\ndate: 2999-01-01'), 'draft'],
    ['drafts/i.md', post('published: true'), 'draft'],
    ['会議 メモ.md', '# 見出し\n本文', 'draft'],
    ['listed.md', post('publish: true\nstatus: [draft]'), 'draft'],
    ['Clippings/theirs.md', post('source: https://example.com/a\npublished: 2020-01-02'), 'draft'],
    ['esa.md', post('category:\npublished: true\nnumber: 12'), 'draft'],
    ['Templates/post.md', post('publish: true'), 'skipped'],
    ['notes/template.md', post('publish: true'), 'skipped'],
    ['samples/site/hugo.toml', ''],
    ['CHANGELOG.md', '# 1.0', 'skipped'],
  ],
};

const outcomesIn = ({ entries }) =>
  Object.fromEntries(Object.values(entries).map((entry) => [entry.source, outcomeOf(entry)]));

test.each(Object.entries(SITES))(
  '%s: the posts are found, and only the clearly public are public',
  async (name, files) => {
    const site = await readOldSite(Object.fromEntries(files));
    expect(site.generator).toBe(name);
    expect(outcomesIn(site)).toEqual(
      Object.fromEntries(files.filter((file) => file[2]).map(([path, , outcome]) => [path, outcome])),
    );
  },
);

const docusaurus = (options) => ({
  'docusaurus.config.js': `export default { presets: [['classic', (${options})]] }`,
  'blog/a.md': post(),
});
const hugo = (config, more) => ({ 'hugo.toml': config, 'content/posts/a.md': post(), ...more });

test.each([
  ['a blog that is turned off', docusaurus('{ blog: false }'), 'turns its blog off'],
  ['a blog that may be turned off', docusaurus('{ blog: isInternal && {} }'), 'computes'],
  ['a computed list of exclusions', docusaurus('{ blog: { exclude: [...hidden] } }'), 'computes'],
  ['an exclusion', docusaurus("{ blog: { exclude: ['./a.*'] } }"), 'leaves out'],
  ['a cascade in JSON', { 'config.json': '{"cascade": {"draft": true}}', 'content/posts/a.md': post() }, 'draft'],
  ['a config that cannot be read', hugo('a ='), 'hugo.toml cannot be read'],
  ['a section that cannot be read', hugo('', { 'content/posts/_index.md': '---\n' }), '_index.md cannot be read'],
  ['a section that is a draft', hugo('', { 'content/posts/_index.md': post('draft: true') }), 'some versions'],
  ['an expression that only Go knows', hugo("ignoreFiles = ['(?P<a>b)']"), 'cannot be evaluated'],
  ['an expression that takes for ever', hugo("ignoreFiles = ['(.*.*)*(.*.*)*!']"), 'cannot be evaluated'],
  [
    'a mount for one role',
    hugo('[[module.mounts]]\nsource = "content"\ntarget = "content"\nsites.matrix.roles = ["member"]'),
    'roles',
  ],
  ['a flag', { 'a.md': post('published: false') }, 'it has published: false'],
  ['a flag that cannot be read', { 'a.md': post('draft: maybe') }, 'it has draft: "maybe"'],
  ['a site without pages', hugo('disableKinds = ["page"]'), 'disableKinds'],
  [
    'a site deep in the folder',
    { 'a/b/hugo.toml': 'ignoreFiles = ["a.md"]', 'a/b/content/posts/a.md': post('draft: false') },
    'ignoreFiles',
  ],
  [
    "a theme's sample",
    { 'docs/_config.yml': '', 'docs/vendor/theme/_posts/2019-01-01-a.md': post(), 'docs/_posts/b.md': post() },
    'YYYY-MM-DD',
  ],
])('%s gives a draft that says why', async (_, files, reason) => {
  const { entries } = await readOldSite(files);
  expect(Object.values(entries).filter((entry) => !entry.reason)).toMatchObject([
    { whyDraft: expect.stringContaining(reason) },
  ]);
});

test('a linked folder of settings gives drafts, since it is not followed', async () => {
  const root = folderWith(hugo(''));
  symlinkSync(folderWith({ '_default/hugo.toml': 'ignoreFiles = ["a.md"]' }), join(root, 'config'));
  expect((await readOldSite(root)).entries['content/posts/a.md'].whyDraft).toContain('config/ was not read');
});

const DATED = post('date: 2020-01-02');
const TAGGED = post('date: 2020-01-02\ntags: [a]');

test.each([
  [
    'main sections',
    'params.mainSections = ["tech"]',
    { 'tech/a': [post(), 'public'], 'events/a': [DATED, 'skipped'], 'life/a': [TAGGED, 'draft'] },
  ],
  [
    'a section named like a blog',
    '',
    {
      'blog/a': [post(), 'public'],
      'docs/a': [TAGGED, 'skipped'],
      'go/a': [TAGGED, 'public'],
      'events/a': [DATED, 'draft'],
      'guide/a': [post(), 'skipped'],
      links: [DATED, 'skipped'],
    },
  ],
  [
    'sections named for their topics',
    '',
    { 'go/a': [DATED, 'public'], 'rust/a': [DATED, 'public'], 'guide/a': [post(), 'skipped'] },
  ],
  ['no sections', '', { a: [DATED, 'public'], b: [post(), 'draft'], about: [DATED, 'skipped'] }],
  ['no dates', '', { 'guide/a': [post(), 'draft'], 'guide/b': [post(), 'draft'], 'faq/a': [post(), 'skipped'] }],
])('Hugo with %s: posts are told from pages', async (_, config, pages) => {
  const column = (index) =>
    Object.fromEntries(Object.entries(pages).map(([name, row]) => [`content/${name}.md`, row[index]]));
  expect(outcomesIn(await readOldSite({ 'hugo.toml': config, ...column(0) }))).toEqual(column(1));
});

test.each([
  ["Hugo's content", 'content/posts', { 'hugo.toml': '', 'content/posts/a.md': post('draft: false') }],
  ["Jekyll's posts", '_posts', { '_config.yml': '', '_posts/2020-01-02-a.md': post() }],
])("%s, imported without the site's settings, are drafts", async (_, inner, files) => {
  const { articles } = await importInto(await startBlog(), join(folderWith(files), inner));
  expect(articles).toMatchObject([
    { status: 'draft', warnings: [expect.stringContaining('Import that folder instead')] },
  ]);
});

test.each([
  ['Org front matter', { 'hugo.toml': '', 'content/posts/a.md': '#+draft: true\n' }],
  ['outputs without HTML', { 'hugo.toml': '', 'content/posts/a.md': post('outputs: [rss]') }],
  ['disableKinds in capitals', { 'hugo.toml': 'disableKinds = ["Page"]', 'content/posts/a.md': post() }],
  ['renderSegments', { 'hugo.toml': 'renderSegments = ["a"]', 'content/posts/a.md': post() }],
  ['limit_posts', { '_config.yml': 'limit_posts: 1', '_posts/2020-01-02-a.md': post() }],
])('%s makes a draft', async (_, files) => {
  expect((await importInto(await startBlog(), files)).articles).toMatchObject([{ status: 'draft' }]);
});

test("Hugo's permalinks apply to a folder within a section, and a date may be Unix time", async () => {
  const site = await startBlog();
  const config = '[permalinks]\nposts = "/p/:title/"\n"posts/deep" = "/d/:year/:title/"';
  await importInto(site, { 'hugo.toml': config, 'content/posts/deep/a.md': post('date: 1583298367') });
  expect((await site.reader.request('/d/2020/hello/')).headers.get('location')).toBe('/articles/a');
});
