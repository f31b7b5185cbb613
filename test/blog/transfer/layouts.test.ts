import { expect, test } from 'vitest';
import { startBlog } from '../../support/blog.ts';
import { importInto, post } from '../../support/files.ts';

const zenn = (published) => post(`emoji: "🤖"\ntype: tech\npublished: ${published}`);
const qiita = (matter) => post(`tags: [a]\n${matter}`);

// Each file with what becomes of it. One with no outcome is no Markdown, or is never looked at.
const SITES = {
  Zenn: [
    ['articles/open.md', zenn(true), 'published'],
    ['articles/closed.md', zenn(false), 'draft'],
    ['articles/later.md', zenn('true\npublished_at: 2999-06-12 09:03'), 'scheduled'],
    ['articles/silent.md', post('emoji: a'), 'draft'],
    ['articles/open/sample/test.md', 'x', 'skipped'],
    ['books/one/chapter.md', post(), 'skipped'],
    ['README.md', '# Blog', 'skipped'],
    ['node_modules/a/b.md', zenn(true)],
  ],
  Qiita: [
    ['qiita.config.json', '{}'],
    ['public/open.md', qiita('private: false\nid: abc\nignorePublish: false'), 'published'],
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
    ['_posts/2019-01-05-wordpress.html', post(), true],
    ['index.html', post()],
    ['_posts/2019-1-7-open.md', post(), 'published'],
    ['news/_posts/2019-01-08-nested.markdown', post(), 'published'],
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
    ['config/_default/module.json', '{"mounts": [{"target": "content", "excludeFiles": "hr/**"}]}'],
    ['content/posts/wip-plan.md', post(), 'draft'],
    ['content/hr/pay.md', post(), 'draft'],
    ['content/posts/themed.md', post('params: {private: true}'), 'draft'],
    ['content/posts/emacs.org', '#+title: a', true],
    ['content/posts/open.md', '+++\ntitle = "a"\ndate = 2020-01-02\n+++\nb', 'published'],
    ['content/posts/templates/index.md', post(), 'published'],
    ['content/posts/templates/part.md', post(), 'skipped'],
    ['content/posts/closed.md', '+++\nDraft = true\n+++\nb', 'draft'],
    ['content/posts/expired.md', post('expiryDate: 2020-01-01'), 'draft'],
    ['content/posts/unbuilt.md', post('_build: {render: never}'), 'draft'],
    ['content/team/_index.md', post('cascade: {draft: true}'), 'skipped'],
    ['content/team/plan.md', post(), 'draft'],
    ['content/about.md', post(), 'skipped'],
    ['archetypes/default.md', post(), 'skipped'],
  ],
  Astro: [
    ['astro.config.mjs', ''],
    ['src/content/blog/open.mdx', post("pubDate: 'Jul 08 2022'"), 'published'],
    ['src/content/blog/dated.md', post('published: 2022-07-01\ndraft: true'), 'draft'],
    ['src/content/blog/_hidden.md', post(), 'draft'],
    ['src/content/spec/about.md', post(), 'skipped'],
  ],
  Docusaurus: [
    ['website/docusaurus.config.ts', ''],
    ['website/blog/2021-08-26-welcome/index.md', post(), 'published'],
    ['website/blog/2021-08-27-quiet.md', post('unlisted: true'), 'draft'],
    ['website/docs/intro.md', post(), 'skipped'],
  ],
  Markdown: [
    ['a.md', post('Published: Yes'), 'published'],
    ['b.md', post('draft: "false"'), 'published'],
    ['c.md', post('published: 2020-01-02'), 'published'],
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
    ['CHANGELOG.md', '# 1.0', 'skipped'],
  ],
};

test.each(Object.entries(SITES))(
  '%s: the articles are found, and only the clearly public go live',
  async (name, files) => {
    const site = await startBlog();
    const { layout, articles, skipped } = await importInto(site, Object.fromEntries(files));
    const outcomes = [
      ...articles.map(({ source, status }) => [source, status]),
      ...skipped.map(({ source, failed }) => [source, failed || 'skipped']),
    ];
    expect(layout).toBe(name);
    expect(Object.fromEntries(outcomes)).toEqual(
      Object.fromEntries(files.filter((file) => file[2]).map(([path, , outcome]) => [path, outcome])),
    );
    const live = files.filter((file) => file[2] === 'published');
    expect((await site.reader.text('/feed.xml')).match(/<entry>/g)).toHaveLength(live.length);
  },
);

test.each([
  ['a blog that is turned off', { 'docusaurus.config.js': 'presets: [{ blog: false }]', 'blog/a.md': post() }],
  ['a cascade in JSON', { 'config.json': '{"cascade": {"draft": true}}', 'content/posts/a.md': post('draft: false') }],
  [
    "a theme's sample",
    { 'docs/_config.yml': '', 'docs/vendor/theme/_posts/2019-01-01-a.md': post(), 'docs/_posts/b.md': post() },
  ],
])('%s does not go live', async (_, files) => {
  expect((await importInto(await startBlog(), files)).articles).toMatchObject([{ status: 'draft' }]);
});
