import { expect, test } from 'vitest';
import { post } from '../../../support/files.ts';
import { readOldSite } from '../../../support/old-sites.ts';

const markupOf = async (files) => (await readOldSite(files)).published[0].markup;
const jekyll = (config, name = 'a.md') => ({ '_config.yml': config, [`_posts/2020-01-02-${name}`]: post() });
const hugo = (config, name = 'a.md') => ({ 'hugo.toml': config, [`content/posts/${name}`]: post() });
const docusaurus = (config) => ({
  'docusaurus.config.js': `export default { baseUrl: '/', ${config} }`,
  'blog/a.md': post(),
});

test.each([
  ['Zenn', { 'articles/a.md': post('emoji: a\npublished: true') }, 'markdown', true],
  ['a plain folder', { 'a.mdx': post('published: true') }, 'mdx', undefined],
  ['Jekyll', jekyll('', 'a.html'), 'html', false],
  ['kramdown with hard_wrap', jekyll('kramdown: {hard_wrap: true}'), 'markdown', true],
  ['Redcarpet with hard_wrap', jekyll('markdown: redcarpet\nredcarpet: {extensions: [hard_wrap]}'), 'markdown', true],
  ['Hugo', hugo('', 'a.html'), 'html', false],
  ['Goldmark with hardWraps', hugo('markup.goldmark.renderer.hardWraps = true'), 'markdown', true],
  ['Docusaurus', docusaurus(''), 'mdx', false],
  ['Docusaurus that goes by the extension', docusaurus("markdown: { format: 'detect' }"), 'markdown', false],
])('the language and line breaks of %s', async (_, files, language, breaksLines) => {
  const markup = await markupOf(files);
  expect({ language: markup.language, breaksLines: markup.breaksLines }).toEqual({ language, breaksLines });
});

test("a Jekyll post gets the site's variables, and the includes that it uses", async () => {
  const { variables, templates } = await markupOf({
    '_config.yml': 'url: https://example.com/\nbaseurl: blog/\nCDN_url: a',
    '_data/team/people.yml': 'aki: Aki',
    '_includes/box/note.html': '{% include icon.svg %}',
    '_includes/icon.svg': '{{ site.data.team }}',
    '_includes/unused.html': '',
    '_includes/huge.html': 'a'.repeat(1_000_001),
    '_posts/2020-01-02-a.md': post('show_Toc: false', '{% include box/note.html %}{% include huge.html %}'),
  });
  expect(Object.keys(templates)).toEqual(['box/note.html', 'icon.svg']);
  expect(variables).toMatchObject({
    site: { url: 'https://example.com', baseurl: '/blog', CDN_url: 'a', data: { team: { people: { aki: 'Aki' } } } },
    page: { show_Toc: false, url: '/2020/01/02/a.html' },
  });
});

test("a Hugo post gets the shortcodes that it uses, the site's own before its theme's", async () => {
  const { variables, templates } = await markupOf({
    'hugo.toml': 'theme = "t"',
    'config/_default/params.toml': 'Version = "1"',
    'layouts/_shortcodes/note.html': 'own',
    'themes/t/layouts/shortcodes/note.html': 'theme',
    'themes/t/layouts/shortcodes/ui/tip.html': 'tip',
    'content/posts/a.md': post('', '{{<note>}}a{{</note>}} {{% ui/tip /%}}'),
  });
  expect(templates).toEqual({ note: 'own', 'ui/tip': 'tip' });
  expect(variables).toMatchObject({ site: { params: { Version: '1' } }, page: { url: '/posts/a/' } });
});

test('JSON front matter ends at its brace, and one that never does is refused', async () => {
  const { entries } = await readOldSite({
    'hugo.toml': '',
    'content/posts/a.md': '{\r\n"title": "}",\r\n"params": {"author": "[Aki](https://example.com)"}\r\n}\r\n{{< a >}}',
    'content/posts/b.md': '{"draft": true\n',
  });
  expect(entries).toMatchObject({
    'content/posts/a.md': { title: '}', author: 'Aki', body: '{{< a >}}', linesBeforeBody: 4 },
    'content/posts/b.md': { failed: true, reason: expect.stringContaining('never closed') },
  });
});
