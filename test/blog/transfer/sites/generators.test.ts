// Small sites, built by the real programs. Every page that they publish here is a post.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folderWith, post } from '../../../support/files.ts';
import { describeWith, programs } from '../../../support/needs.ts';
import { readOldSite } from '../../../support/old-sites.ts';

async function run(program, args, root) {
  const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root, LANG: 'C.UTF-8', TZ: 'UTC' };
  return (await promisify(execFile)(programs[program], args, { cwd: root, env })).stdout;
}

const rowOf = (source, address, date) => `${source} ${decodeURI(address)} ${new Date(date).toISOString()}`;
const rowsOf = ({ published }) => published.map(({ source, address, date }) => rowOf(source, address, date)).sort();

const dated = (matter = '') => post(`date: 2020-03-04T23:30:00\n${matter}`);
const posts = (...paths) => Object.fromEntries(paths.map((path) => [path, dated()]));
const mount = (rest) => `[[module.mounts]]\nsource = "content"\ntarget = "content"\n${rest}\n`;
const TREE = posts(
  'content/posts/a.md',
  'content/posts/b.md',
  'content/posts/Secret/c.md',
  'content/posts/Secret/d/e.md',
);
const NAMES = {
  ...posts(
    'content/posts/A (b) c!.md',
    'content/posts/日本語、テスト.md',
    'content/posts/v1.2.md',
    'content/posts/Café/index.md',
  ),
  ...posts(
    'content/posts/Café/part.md',
    'content/posts/twin.md',
    'content/posts/twin/index.md',
    'content/posts/go/deep/a.md',
  ),
  'content/posts/go/_index.md': post(),
  'content/posts/slug.md': dated('slug: "What\'s  new - 100%?"'),
  'content/posts/url.md': dated('url: /Old Place/a'),
  'content/posts/escaped.md': dated('slug: "%e3%81%82%20a+b"'),
  'content/posts/php.md': dated('url: /:year/a.php'),
  'content/posts/offset.md': post('date: 2020-01-01T01:00:00+09:00\nslug: offset'),
  'content/posts/toml.md': '+++\ntitle = "C++/C# 入門"\ndate = 2020-03-04T05:06:07\n+++\n',
  'content/posts/json.md': '{\n  "title": "a } b",\n  "date": "2020-03-04"\n}\nWords.\n',
};

const HUGO_SITES = {
  'default addresses': { 'hugo.toml': 'baseURL = "https://example.com/blog"', ...NAMES },
  'ugly addresses': {
    'config.json': '{"uglyURLs": {"posts": true}, "disablePathToLower": true, "removePathAccents": true}',
    ...NAMES,
  },
  'permalinks and a time zone': {
    'hugo.yaml':
      'timeZone: America/New_York\npermalinks:\n  page:\n    posts: /:sections/:year/:month/:day/:slug/:contentbasename',
    ...NAMES,
  },
  'rarer tokens': {
    'hugo.toml':
      'permalinks.posts = "/:sections[last]/:06/:Jan/:2/:monthname/:yearday/:weekday/:slugorcontentbasename/"',
    ...NAMES,
  },
  'a list of permalinks': {
    'hugo.toml': '[[permalinks]]\npattern = "/s/:contentbasename"\ntarget.path = "/posts/secret/**"',
    ...TREE,
  },
  'dates from other places': {
    'hugo.toml':
      '[frontmatter]\ndate = [":filename", "written", ":default"]\npublishDate = [":filename", "written", ":default"]\nexpiryDate = ["until"]',
    'content/posts/2019-05-06-named.md': dated(),
    'content/posts/2019-05-07-bundle/index.md': dated('slug: own'),
    'content/posts/key.md': dated('written: 2018-01-01'),
    'content/posts/later.md': dated('publishDate: 2021-01-01'),
    'content/posts/over.md': dated('until: 2021-01-01'),
  },
  'a negated glob': { 'hugo.toml': mount("files = ['! posts/secret/**']"), ...TREE },
  'a negated folder': { 'hugo.toml': mount("files = ['! **/secret', '! posts/**/a.md', '! posts/**/*.md']"), ...TREE },
  'globs in order': {
    'hugo.toml': mount("files = ['posts/secret/d/*', '! posts/secret/**', 'posts/{a,x}.md']"),
    ...TREE,
  },
  'older globs': {
    'hugo.toml': mount("includeFiles = 'posts/*.md'") + mount("excludeFiles = ['posts/*.md', '**/d/**']"),
    ...TREE,
  },
  'ignored files': { 'hugo.toml': String.raw`ignoreFiles = ['(?i)secret/d$', '/a\.md$', '^posts/b']`, ...TREE },
  'mounts from elsewhere': {
    'config/_default/hugo.toml': 'contentDir = "content"',
    'config/_default/module.yaml':
      'mounts:\n- {source: one, target: content/posts}\n- {source: two, target: content/posts}\n- {source: three/c.md, target: content/posts/d.md}',
    ...posts('content/posts/z.md', 'one/a.md', 'two/a.md', 'two/b.md', 'three/c.md', 'three/e.md'),
  },
  'the production environment': {
    'config.toml': 'contentDir = "old"',
    'config/production/hugo.toml': 'contentDir = "live"',
    'config/development/hugo.toml': 'contentDir = "content"',
    'config/_default/permalinks.toml': 'posts = "/p/:contentbasename"',
    ...posts('old/posts/a.md', 'live/posts/b.md', 'content/posts/c.md'),
  },
  'languages in folders': {
    'hugo.toml': 'defaultContentLanguage = "ja"\ndefaultContentLanguageInSubdir = true\ndisableLanguages = ["de"]',
    'config/_default/languages.ja.toml': 'contentDir = "content/ja"',
    'config/_default/languages.pt-BR.toml': 'contentDir = "content/pt"\npermalinks.posts = "/:year/:contentbasename"',
    'config/_default/languages.toml':
      'de.contentDir = "content/de"\nfr = { contentDir = "content/fr", disabled = true }',
    ...posts(
      'content/ja/posts/a.md',
      'content/pt/posts/b.md',
      'content/de/posts/c.md',
      'content/fr/posts/d.md',
      'content/posts/e.md',
    ),
  },
  'languages in names and mounts': {
    'hugo.toml': `disableLanguages = ["de", "it"]\n[languages.en]\n[languages.ja]\n[languages.de]\n${mount('')}[[module.mounts]]\nsource = "ja"\ntarget = "content"\nsites.matrix.languages = ["ja"]\n[[module.mounts]]\nsource = "de"\ntarget = "content"\nlang = "de"`,
    ...posts(
      'content/posts/a.md',
      'content/posts/b.ja.md',
      'content/posts/c.de.md',
      'content/posts/d.fr.md',
      'ja/posts/e.md',
      'de/posts/f.md',
    ),
    ...posts(
      'content/posts/h.it.md',
      'content/posts/i._language_de_.md',
      'content/posts/j._language_ja_.md',
      'de/posts/k.ja.md',
    ),
    'content/posts/g.ja.md': dated('url: own'),
  },
  'cascades and build options': {
    'hugo.toml':
      '[[cascade]]\ndraft = true\ntarget.path = "/posts/secret/d/**"\n[[cascade]]\ndraft = true\ntarget.environment = "staging"',
    ...TREE,
    ...posts('content/posts/team/a.md', 'content/posts/team/b.md', 'content/posts/unbuilt/a.md'),
    'content/posts/team/_index.md': post('cascade: [{draft: false, target: {path: "**/a"}}, {draft: true}]'),
    'content/posts/team/own.md': dated('draft: false'),
    'content/posts/unbuilt/_index.md': post('cascade: {build: {render: never, list: never}}'),
    'content/posts/headless/index.md': dated('headless: true'),
  },
};

describeWith('hugo', 'as Hugo has them', () => {
  test.each(Object.entries(HUGO_SITES))('the public posts, addresses and dates of a site with %s', async (_, files) => {
    const root = folderWith(files);
    const ours = rowsOf(await readOldSite(root));
    const theirs = (await run('hugo', ['list', 'published'], root))
      .split('\n')
      .map((line) => line.split(','))
      .filter((columns) => columns.at(-2) === 'page')
      .map((columns) => rowOf(columns[0], columns.at(-3), columns.at(-5)));
    expect(theirs).not.toEqual([]);
    expect(ours).toEqual(theirs.sort());
  });
});

const LISTING =
  '---\n---\n{% for post in site.posts %}{{ post.path }}\t{{ post.url | absolute_url }}\t{{ post.date | date_to_xmlschema }}\n{% endfor %}';
const JEKYLL_POSTS = {
  '_posts/2020-1-2-Hello, World!.md': post(),
  '_posts/2020-01-02-日本語.html': post('categories: Go 設計\ncategory: More'),
  '_posts/2020-01-02-bare.md': 'Words.',
  '_posts/2020-01-02-utc.md': post('date: 2020-12-31 20:00:00'),
  '_posts/2020-01-02-quoted.md': post('date: "2020-12-31 20:00:00"'),
  '_posts/2020-01-02-minutes.md': post('date: 2020-12-31 20:00'),
  '_posts/2020-01-02-offset.md': post('date: 2021-01-01 01:00:00 +0900\nslug: Own Slug'),
  '_posts/2020-01-02-fixed.md': post('permalink: /fixed/:year_:i_month/:slug/'),
  '_posts/2020-01-02-closed.md': post('published: false'),
  '_posts/undated.md': post(),
  '_posts/_old/2020-01-02-a.md': post(),
  '_posts/team/2020-01-02-b.md': post(),
  '_posts/team/2020-01-02-c.md': post('published: true'),
  '_posts/team/open/2020-01-02-d.md': post(),
  '_drafts/2020-01-02-e.md': post(),
  '_archive/_posts/2020-01-02-f.md': post(),
  'News/_posts/2020-01-02-g.md': post('categories: [Big Things]'),
  'internal/_posts/2020-01-02-h.md': post(),
};

const JEKYLL_SITES = {
  'few settings': { '_config.yml': 'url: https://example.com', ...JEKYLL_POSTS },
  'defaults, exclusions and a time zone': {
    '_config.yml': `url: https://example.com
baseurl: /blog
timezone: Asia/Tokyo
permalink: pretty
exclude: [intern, "*bare.md"]
include: [_archive]
defaults:
- {scope: {path: _posts/team/open}, values: {published: true, categories: [open]}}
- {scope: {path: _posts/team, type: posts}, values: {published: false}}
- {scope: {path: "", type: pages}, values: {permalink: "/:basename:output_ext"}}
- {scope: {path: "N*/_posts"}, values: {permalink: "/:slugified_categories/:w_year/:week/:short_day/:y_day/:name"}}`,
    ...JEKYLL_POSTS,
  },
  'a folder of collections': {
    '_config.yml':
      'url: https://example.com\ncollections_dir: all\ncollections: {posts: {permalink: "/:categories/:short_year/:title:output_ext"}}',
    'all/_posts/2020-01-02-a.md': post(),
    'all/news/_posts/2020-01-02-b.md': post(),
    '_posts/2020-01-02-c.md': post(),
  },
};

describeWith('jekyll', 'as Jekyll has them', () => {
  test.each(Object.entries(JEKYLL_SITES))(
    'the public posts, addresses and dates of a site with %s',
    async (_, files) => {
      const root = folderWith({ ...files, 'listing.txt': LISTING });
      const ours = rowsOf(await readOldSite(root)).map((row) => row.replace(/^all\//, ''));
      await run('jekyll', ['build', '--safe', '--quiet'], root);
      const lines = readFileSync(join(root, '_site/listing.txt'), 'utf8').trim().split('\n');
      expect(ours.sort()).toEqual(lines.map((line) => rowOf(...line.split('\t'))).sort());
    },
  );
});
