import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { fetchLinks } from '../../../src/blog/links/fetching.ts';
import { finishImages } from '../../../src/blog/markdown/finishing/finish-images.ts';
import { findUnshown } from '../../../src/blog/markdown/locating/unshown.ts';
import { renderMarkdown } from '../../../src/blog/markdown/render.ts';
import { reviewRevision } from '../../../src/blog/review/review.ts';
import { smallPng, startBlog } from '../../support/blog.ts';
import { otherSite, pageWith } from '../../support/other-site.ts';

// Each marked word is one kanji, which no markup can split.
const mark = (number) => String.fromCharCode(0x5000 + number);
const marksIn = (text) => new Set(text.match(/[\u5000-\u5fff]/g));
const withoutTags = (html) => html.replace(/<[^>]*>/g, '');

/** What a browser draws. A diagram counts as showing nothing, and a blank or white formula likewise. */
function visibleText(html) {
  return withoutTags(
    html
      .replace(/<figure class="diagram">.*?<\/figure>|<math.*?<\/math>/gs, '')
      .replace(/color:(transparent|white)[^>]*>[^<]*/g, '>'),
  );
}

function partsOf(page) {
  const part = (pattern) => pattern.exec(page)?.[0] ?? '';
  const concerns = part(/<section class="concerns">.*?<\/section>/s);
  return {
    preview: visibleText(part(/<div class="prose">.*<\/article>/s)),
    listed: withoutTags(concerns.replace(/<h3>Private notes, which readers do not get.*?<\/ul>/s, '')),
    listedAsNew: withoutTags(concerns.replace(/<details.*/s, '')),
    added: withoutTags(part(/<dl class="changes">.*?<\/dl>/s).replace(/<div class="(same|removed).*?<\/div>/gs, '')),
    difference: withoutTags(part(/<dl class="changes">.*?<\/dl>/s)),
  };
}

const HIDING_PLACES = {
  'a link title': '[a](https://far.example/ "X")',
  'a link target': '[a](https://far.example/X/../b)',
  'an internal link target': '[a](/topics#X)',
  'an unused definition': '[unused]: https://far.example/X',
  'a definition that an earlier one overrides': '[a]\n\n[a]: /\n[a]: /X',
  "a definition's label": '[a][X1]\n\n[X1]: /',
  'an unreferenced footnote': '[^unused]: X',
  'a footnote that a later one overrides': 'a[^n]\n\n[^n]: X\n\n[^n]: b',
  'a footnote inside a footnote': 'a^[b ^[X]]',
  'an extra table cell': '| a |\n|-|\n| b | X |',
  "a fence's first line": '```js X\na\n```',
  "a diagram's file name": '```mermaid:X\ngraph TD\n```',
  'a Mermaid comment': '```mermaid\ngraph TD\n%% X\nA\n```',
  "a diagram's description": '```mermaid\ngraph TD\naccDescr {\nX\n}\nA\n```',
  'a phantom': '$\\phantom{X}a$',
  'a white formula': '$\\color{white}X$',
  'a pale formula': '$\\grayA{X}$',
  'a row that is pulled up': '$$a\\\\[{-1.2em}]X$$',
  'a TeX comment': '$$\na % X\n$$',
  'an unused macro': '$\\def\\a{X}b$',
  'a macro of an earlier formula': '$\\def\\h#1{}$ $\\h{X}$',
  'an unused operator': '$\\DeclareMathOperator{\\a}{X}b$',
  "a formula's label": '$a\\label{X}$',
  "a heading's id": '## a {#X}',
  "a box's attributes": ':::tip[a]{.X}\nb\n:::',
  "a link in a box's title": ':::tip[[a](/b "X")]\nc\n:::',
  "a fence's second title": '```js:a.js title="X"\nb\n```',
  "a diagram's title": '```mermaid title="X"\ngraph TD\n```',
  "an image's title": '![a](https://far.example/a.png "X")',
  'a link in an image description': '![[a](/X)](https://far.example/a.png)',
  'text nested too deep to render': `${'>'.repeat(120)} X`,
};
const PRIVATE_PLACES = ['<!-- X -->', '<!--\na\nb\nX\nc\nd\n-->', '[//]: # (X)', '[//]: #(X)', '[//]:<>(a X)'];
const PLAIN_PLACES = [
  ':::tip[X]\na\n:::',
  'X',
  '## X',
  '`X`',
  '```js\nX\n```',
  ':::details X\na\n:::',
  '$X$',
  '| X |\n|-|',
];

async function publicText({ reader }, slug) {
  const paths = [`/articles/${slug}`, `/articles/${slug}.md`, '/', '/feed.xml', '/llms.txt', '/search?q=start'];
  const text = (await Promise.all(paths.map(reader.text))).join();
  return text.replace(/(%[89A-F][0-9A-F]){3}/g, decodeURIComponent);
}

test('all that becomes public is shown unfolded, and what the preview leaves out is private or listed', async () => {
  const site = await startBlog();
  const admin = await site.signIn();
  const places = [...Object.values(HIDING_PLACES), ...PRIVATE_PLACES, ...PLAIN_PLACES];
  // An edit of a few lines, which can turn the unchanged ones between them into something else.
  const edit = fc.record({
    at: fc.nat(),
    isInPlace: fc.boolean(),
    line: fc.constantFrom('', '```', '```mermaid', '<!--', '-->', '$$', 'a[^unused] [unused]', '[^b]:', 'accDescr {'),
  });
  const revisions = fc.record({
    blocks: fc.array(fc.constantFrom(...places), { minLength: 3, maxLength: 8 }),
    edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  });
  const seen = { surfaced: 0, listed: 0, kept: 0 };
  let marks = 0;
  let article = await site.draft({ slug: 'a' });

  const property = fc.asyncProperty(revisions, async ({ blocks, edits }) => {
    const lines = ['start', ...blocks.map((block) => block.replaceAll('X', mark(marks++)))].join('\n\n').split('\n');
    const first = lines.join('\n');
    for (const { at, isInPlace, line } of edits) lines.splice(1 + (at % lines.length), isInPlace ? 1 : 0, line);
    for (const body of [first, lines.join('\n')]) {
      const before = marksIn(await publicText(site, 'a'));
      article = await site.edit(article, { body });
      if (article.live_revision === article.revision) continue;
      const request = await site.ask(article);
      const { preview, listed, added } = partsOf(await admin.text(request.review_url));
      await site.approve(request);
      const after = marksIn(await publicText(site, 'a'));

      for (const word of marksIn(body)) {
        const isFound = (await site.reader.text(`/search?q=${word}`)).includes('/articles/a"');
        if (!after.has(word) && !isFound) {
          seen.kept++;
          continue;
        }
        if (!before.has(word)) expect(added, `${word} is new in ${body}`).toContain(word);
        if (!preview.includes(word)) expect(listed, `${word} is hidden in ${body}`).toContain(word);
        if (!before.has(word) && body !== first) seen.surfaced++;
        if (!preview.includes(word)) seen.listed++;
      }
    }
  });
  await fc.assert(property, { seed: 20270113, numRuns: 50, endOnFailure: true });
  // The run is worth something only if each of these happened.
  for (const [kind, count] of Object.entries(seen)) expect(count, kind).toBeGreaterThan(0);
});

async function unaccounted(body) {
  const { html, markdown } = await renderMarkdown(body, [], false);
  const accounted = visibleText(finishImages(html, [], new Map())) + JSON.stringify(findUnshown(body));
  return [...marksIn(markdown)].filter((word) => !accounted.includes(word));
}

test('whatever markup a word stands in, it is private, on the page or listed', async () => {
  const pieces = [
    ...['X', 'X', 'X', 'X', '\n', '\n', '\n\n', ' ', '    ', '> ', '- ', '1. ', '# ', '*', '`', '<', '>', '\\', '&'],
    ...['[', ']', '](', ')', '(', ']: ', '![', '"', ' "', '[a]', '[a]: ', ' =9x)', '@[card](', 'https://a.example/'],
    ...['[^', '[^a]', '[^a]: ', '^[', '|', '| a |\n|-|\n', '```', '```mermaid', '```math', 'js:', '{', '}', '%'],
    ...['$', '$$', '<!--', '-->', '[//]: #', ':::', ':::details ', ':::message', '[!TIP]', '[x] '],
    ...['{#', ':::tip', ':::tip[', ':::note ', ' title=', ' diff', ':tada:', ' =x9)'],
  ];
  const bodies = fc
    .array(fc.constantFrom(...pieces), { maxLength: 16, size: 'max' })
    .map((parts) => parts.map((part, index) => part.replace('X', mark(index))).join(''));
  await fc.assert(
    fc.asyncProperty(bodies, async (body) => {
      expect(await unaccounted(body)).toEqual([]);
    }),
    { seed: 13, numRuns: 10_000 },
  );
});

test('every command of KaTeX shows its arguments, or has its formula listed', async () => {
  for (const method of ['log', 'warn', 'error']) vi.spyOn(console, method).mockImplementation(() => {});
  const source = readFileSync(new URL('../../../node_modules/katex/dist/katex.mjs', import.meta.url), 'utf8');
  const commands = new Set(source.match(/(?<="\\)\\[a-zA-Z@]+(?=")/g));
  const [a, b, c, d] = [0, 1, 2, 3].map(mark);
  const hiding = [];
  for (const command of commands) {
    for (const rest of [`{${a}}{${b}}{${c}}{${d}}`, `[${a}]{${b}}`, `{1em}{${a}}{${b}}`]) {
      if ((await unaccounted(`$$${command}${rest}$$`)).length) hiding.push(command + rest);
    }
  }
  vi.restoreAllMocks();
  expect(commands.size).toBeGreaterThan(900);
  expect(hiding).toEqual([]);
});

test.each([
  ...Object.entries(HIDING_PLACES).map(([name, body]) => [name, body, '倀']),
  ["a footnote's label", 'a[^X]\n\n[^X]: b', '[^倀]'],
  ["a list item's number", '1. a\n90123456. b', '90123456'],
  ["an embed's kind", '@[secretword](https://far.example/)', 'secretword'],
])('text in %s is listed', (_, body, text) => {
  expect(JSON.stringify(findUnshown(body.replaceAll('X', mark(0))))).toContain(text);
});

test('ordinary Markdown has nothing to list', () => {
  const body = [
    '## a\n\n- [x] b[^1]\n\n1. c\n2.\n\n> [!TIP]\n> d\n\n| e | f |\n|-|-|\n| g \\| | h |\n\n[^1]: i',
    '```diff js:a.js\nj\n```\n\n```hello.c\nk\n```\n\n:::message\n$\\frac{a}{b}\\,50\\%$\n:::\n\n```math\nl\n```',
  ];
  expect(findUnshown(body.join('\n\n'))).toEqual({ texts: [], links: [] });
});

test('no heading can take an id that a page around it has', async () => {
  const site = await startBlog();
  const admin = await site.signIn();
  const article = await site.edit(await site.published({ body: 'a' }), { body: 'b[^1] c[^1]\n\n[^1]: d' });
  const { review_url } = await site.ask(article);
  const paths = [review_url, `/admin/articles/${article.id}`, `/admin/articles/${article.id}/edit`, '/articles/hello'];
  const pages = (await Promise.all(paths.map((path) => admin.text(path)))).join();
  const ids = [...pages.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  expect(ids).toEqual(expect.arrayContaining(['decisionForm', 'editorForm', 'fnref1:1']));
  for (const id of ids) expect((await renderMarkdown(`## a {#${id}}`)).facts.headings[0].id, id).toBe('a');
});

describe('the review page', () => {
  async function reviewOf(site, live, body) {
    const { review_url } = await site.ask(await site.edit(await site.published({ body: live }), { body }));
    return (await site.signIn()).text(review_url);
  }
  const padded = (text) => `a\nb\nc\n${text}\nd\ne\nf`;

  test('shows a note as new when only the lines around it change', async () => {
    const note = padded('社外秘');
    const page = await reviewOf(
      await startBlog(),
      `<!--\n${note}\n-->`,
      `\`\`\`mermaid\naccDescr {\n${note}\n}\n\`\`\``,
    );
    expect(partsOf(page).added).toContain('社外秘');
    expect(partsOf(page).listedAsNew).toContain('社外秘');
  });

  test('unfolds a footnote that comes onto the page without being changed', async () => {
    const rest = `\n\n${padded('\n[^1]: 脚注\n')}`;
    expect(partsOf(await reviewOf(await startBlog(), `top${rest}`, `top[^1]${rest}`)).difference).toContain('脚注');
  });

  test('cuts nothing off a list, however many or long its items are', async () => {
    const decoys = Array.from({ length: 300 }, (_, index) => `[d${index}]: /`).join('\n');
    const body = `[a](https://far.example/${'x'.repeat(3000)}末尾)\n\n${decoys}\n[last]: /秘密`;
    expect(partsOf(await reviewOf(await startBlog(), 'a', body)).listedAsNew).toMatch(/末尾.*秘密/s);
  });

  test.each([
    ["an internal link's target changes", '[a](/topics)', '[a](/search)', 'New links within the blog'],
    ['two links swap their targets', '[a](/x) [b](/y)', '[a](/y) [b](/x)', 'New links within the blog'],
    ['two links with the same words do', '[a](/x) [a](/y)', '[a](/y) [a](/x)', 'New links within the blog'],
    ['an image of another article is added', 'a', 'IMAGE', 'public in another article'],
  ])('gives no all-clear when %s', async (_, live, body, title) => {
    const site = await startBlog();
    const { markdown } = await site.call('upload_image', { alt: '', data_base64: await smallPng() });
    await site.published({ slug: 'other', body: markdown });
    const page = await reviewOf(site, live, body.replace('IMAGE', markdown));
    expect(page).toContain(title);
    expect(page).not.toContain('No new links');
  });

  test("shows all of a link's preview, and gives no all-clear when only that has changed", async () => {
    const site = await startBlog();
    const other = await otherSite(site.blog);
    const admin = await site.signIn();
    let { id, revision } = await site.published({ slug: 'a', body: `${other.origin}/a` });
    for (const [round, which] of ['missing', 'refreshable'].entries()) {
      const [title, description, site_name] = [0, 1, 2].map((index) => 'x'.repeat(50) + mark(3 * round + index));
      other.pages['/a'] = pageWith({ title, description, site_name });
      ({ revision } = await fetchLinks(site.blog, site.person, { id, revision, hosts: [other.host], which }));
      const request = await site.ask({ id, revision });
      const { listedAsNew } = partsOf(await admin.text(request.review_url));
      await site.approve(request);
      const published = marksIn(await publicText(site, 'a'));
      expect(published.size, which).toBe(3);
      expect(marksIn(listedAsNew), which).toEqual(published);
      expect(listedAsNew, which).not.toContain('No new links');
    }
  });

  test('gives the all-clear for a change of words alone', async () => {
    const rest = '[a](/topics "t")\n\n```mermaid\ngraph TD\n```';
    expect(await reviewOf(await startBlog(), `one\n\n${rest}`, `two\n\n${rest}`)).toContain('No new links');
  });
});

describe("an upload's path", () => {
  async function upload({ call }) {
    return new URL((await call('upload_image', { alt: '', data_base64: await smallPng() })).url).pathname;
  }

  test('on another host is an image on another host, in the body and as the cover', async () => {
    const site = await startBlog();
    const path = await upload(site);
    const url = `https://other.example${path}`;
    for (const fields of [{ body: `![a](${url})` }, { cover_image: url }]) {
      const { id, warnings } = await site.published(fields);
      expect(warnings).toEqual([expect.stringContaining('"other.example"')]);
      expect((await reviewRevision(site.blog, site.person, id)).concerns.remoteImages).toMatchObject([
        { host: 'other.example' },
      ]);
    }
    expect(await site.reader.status(path)).toBe(404);
  });

  test('on an address that the blog has or had is the upload, and readers get only the path', async () => {
    const options = { publicUrl: new URL('https://old.example') };
    const site = await startBlog(options);
    const path = await upload(site);
    await site.restart(() => {
      options.publicUrl.host = 'new.example';
    });
    const body = `![a](https://old.example${path}) ![b](https://new.example${path})`;
    expect((await site.published({ body, cover_image: `https://new.example${path}` })).warnings).toEqual([]);
    expect(await site.reader.text('/articles/hello.md')).toBe(`# Hello\n\n![a](${path}) ![b](${path})`);
    expect(await site.reader.status(path)).toBe(200);
  });
});
