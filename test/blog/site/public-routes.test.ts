import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { READER } from '../../../src/audit/actor.ts';
import { fold } from '../../../src/base/text.ts';
import { readLatest } from '../../../src/blog/publishing/live/live-articles.ts';
import { unpublish } from '../../../src/blog/publishing/publish.ts';
import { renderingOf } from '../../../src/blog/rendering/renderings.ts';
import { markWords, snippetOf } from '../../../src/blog/search/snippet.ts';
import { saveSite } from '../../../src/blog/settings/site.ts';
import { pack } from '../../../src/db/formats/packed.ts';
import { setClock, smallPng, startBlog } from '../../support/blog.ts';
import { folderWith, importInto } from '../../support/files.ts';
import { onEachDatabase, scratchFolder } from '../../support/needs.ts';

const slugsIn = (html) => [...html.matchAll(/<h2><a href="\/articles\/([^"]+)"/g)].map(([, slug]) => slug);
const JAPANESE = { name: '開発日誌', description: '技術ブログ', language: 'ja', timeZone: 'Asia/Tokyo' };

onEachDatabase((database) => {
  test('readers search what is live, in any script, width or case, with titles first', async () => {
    const { published, draft, edit, ask, approve, reader } = await startBlog({ database });
    await published({ slug: 'title', title: '認証の話', body: 'ほか' });
    const article = await published({
      slug: 'body',
      body: '期限付きのトークンで**認証**しています。[api](https://hidden.example)',
    });
    await draft({ body: '認証' });
    const second = await edit(article, { body: '改訂' });
    const found = async (query) => slugsIn(await reader.text(`/search?${new URLSearchParams({ q: query })}`));
    for (const [query, slugs] of [
      ['認証', ['title', 'body']],
      ['証', ['title', 'body']],
      ['ＡＰＩ', ['body']],
      ['ﾄｰｸﾝ　で認証し', ['body']],
      ['期 限 付 き の ト ー ク ン 無', []],
      ['期 限 付 き の ト ー ク ン で 無', ['body']],
      ['改訂', []],
      ['hidden', []],
      ['" OR *\0', []],
      ['', []],
    ]) {
      expect(await found(query), query).toEqual(slugs);
    }
    expect(await reader.text('/search?q=ＡＰＩ')).toContain('しています。<mark>api</mark>');
    await approve(await ask(second));
    expect([await found('改訂'), await found('api')]).toEqual([['body'], []]);
  });

  test('search pages agree with a plain scan, after dates have changed and articles were taken down', async () => {
    const site = await startBlog({ database });
    const text = fc.string({ unit: fc.constantFrom(...'認証ab'), minLength: 1, maxLength: 6 });
    const shape = fc.record({ title: text, body: text, year: fc.integer({ min: 1971, max: 2020 }) });
    const [first, second] = [1, 2].map((seed) => fc.sample(shape, { seed, numRuns: 45 }));
    const folder = scratchFolder();
    const fileOf = ({ title, body, year }) => `---\ntitle: ${title}\npublished: ${year}-01-01\n---\n${body}`;
    const articles = first.map((article, index) => (index % 3 ? article : second[index]));
    for (const round of [first, articles]) {
      const files = round.map((article, index) => [`n${101 + index}.md`, fileOf(article)]);
      await importInto(site, folderWith(Object.fromEntries(files), folder));
    }
    for (const id of [2, 3, 4]) await unpublish(site.blog, site.person, id);
    const live = (await readLatest(site.blog, READER, 100)).map((article) => ({
      ...article,
      ...articles[article.id - 1],
    }));
    expect(live).toHaveLength(42);

    for (const query of ['認', 'a', '証 b', '認証', 'aba']) {
      const has = (...parts) => query.split(' ').every((word) => parts.join(' ').includes(word));
      const expected = [
        ...live.filter(({ title }) => has(title)),
        ...live.filter(({ title, body }) => !has(title) && has(title, body)),
      ];
      const pages = await Promise.all([1, 2, 3].map((page) => site.reader.text(`/search?q=${query}&page=${page}`)));
      expect(pages.flatMap(slugsIn), query).toEqual(expected.map(({ slug }) => slug));
    }
  });

  test('a text with too many distinct grams to index is still found', async () => {
    const { published, reader, call } = await startBlog({ database });
    const body = Array.from({ length: 80_000 }, (_, index) =>
      String.fromCodePoint(0x4e00 + ((index * index) % 19_997) + (index % 7)),
    ).join('');
    await published({ slug: 'wide', body });
    const query = body.slice(70_000, 70_004);
    expect(slugsIn(await reader.text(`/search?q=${query}`))).toEqual(['wide']);
    expect((await call('list_articles', { query })).articles).toHaveLength(1);
    expect(slugsIn(await reader.text('/search?q=absent'))).toEqual([]);
  });

  test('a revision is rendered once, and again only for a newer renderer', async () => {
    const { published, reader, blog, restart } = await startBlog({ database });
    await published();
    const tamper = (changes) => restart(() => blog.db.updateTable('renderings').set(changes).execute());
    const { facts } = await renderingOf(blog, 1, 1);
    await tamper({ output: pack(JSON.stringify({ facts, html: '<p>From the store.</p>' })) });
    expect(await reader.text('/articles/hello')).toContain('From the store.');
    await tamper({ version: 0, folded: pack('') });
    await expect.poll(async () => slugsIn(await reader.text('/search?q=first'))).toEqual(['hello']);
    expect(await reader.text('/articles/hello')).toContain('<p>First words.</p>');
  });

  test('authors and topics have pages, for what is live alone', async () => {
    const { published, secondAgent, reader } = await startBlog({ database });
    await published({ topics: ['Go'] });
    await (await secondAgent()).call('create_article', { title: 'Draft', body: '', topics: ['Secret'] });
    expect(await reader.text('/')).toContain('href="/authors/editor"');
    expect(slugsIn(await reader.text('/authors/editor'))).toEqual(['hello']);
    expect(await reader.status('/authors/second')).toBe(404);
    expect((await reader.text('/topics')).match(/<a class="topic".*?<\/a>/g)).toEqual([
      '<a class="topic" href="/topics/go">Go <small>1</small></a>',
    ]);
  });
});

test('a snippet is the text around the match, as the author spelled it', () => {
  const text = `first\n${'㍿'.repeat(200)}ﾃﾞｰﾀ${'あ'.repeat(500)}`;
  const snippet = snippetOf({ text, folded: fold(text) }, ['データ']);
  expect(markWords(snippet, ['データ']).map((piece) => piece.text)).toEqual([
    `…${'㍿'.repeat(40)}`,
    'ﾃﾞｰﾀ',
    `${'あ'.repeat(106)}…`,
  ]);
});

test('a comment reaches no reader by any route, and neither does an image inside one', async () => {
  const { published, call, reader } = await startBlog();
  const image = await call('upload_image', { alt: '', data_base64: await smallPng() });
  await published({ body: `<!-- 秘密 ${image.markdown} -->\n\n## 見出し<!-- 秘密 -->\n\n本文<!-- 秘密 -->です` });
  for (const path of ['/', '/articles/hello', '/articles/hello.md', '/feed.xml', '/llms.txt', '/search?q=本文']) {
    const text = (await reader.text(path)).replace(/<\/?mark>/g, '');
    expect([text.includes('本文です'), text.includes('秘密')], path).toEqual([true, false]);
  }
  expect(slugsIn(await reader.text('/search?q=秘密'))).toEqual([]);
  expect(await reader.status(image.url)).toBe(404);
  expect((await call('get_article', { id: 1 })).body).toContain('秘密');
});

test('the site speaks its language, and dates are in its time zone', async () => {
  const { published, reader, signIn } = await startBlog();
  setClock('2027-01-04T23:00:00Z');
  await published();
  expect(await reader.text('/')).toMatch(/<html lang="en">.*January 4, 2027/s);
  const admin = await signIn();
  expect((await admin.post('/admin/settings', { ...JAPANESE, timeZone: 'Tokyo' })).status).toBe(400);
  await admin.post('/admin/settings', JAPANESE);
  expect(await reader.text('/')).toMatch(/<html lang="ja">.*<title>開発日誌<\/title>.*技術ブログ.*2027年1月5日/s);
  expect(await reader.text('/none')).toContain('ページが見つかりません');
  expect(await admin.text('/admin/settings')).toContain('<option>Asia/Tokyo</option>');
});

test('programs get canonical and Open Graph tags, JSON-LD, a sitemap, robots.txt, llms.txt and Markdown', async () => {
  const { published, edit, ask, approve, reader, origin } = await startBlog();
  const title = '[A] </script> & "B"';
  await approve(await ask(await edit(await published({ title, slug: 'old', topics: ['認証'] }), { slug: 'new' })));
  const html = await reader.text('/articles/new?utm_source=x');
  for (const tag of [
    `rel="canonical" href="${origin}/articles/new"`,
    `"og:image" content="${origin}/articles/new/card.png"`,
    '"og:description" content="First words."',
  ]) {
    expect(html).toContain(tag);
  }
  expect(JSON.parse(/ld\+json">(.*?)<\/script>/.exec(html)[1])).toMatchObject({
    '@type': 'BlogPosting',
    headline: title,
    author: { name: 'Editor' },
  });
  expect(await reader.text('/search?q=a')).toContain('noindex');

  expect([...(await reader.text('/sitemap.xml')).matchAll(/<loc>(.*?)</g)].map(([, url]) => decodeURI(url))).toEqual(
    ['/', '/articles/new', '/topics/認証', '/authors/editor'].map((path) => origin + path),
  );
  expect(await reader.text('/robots.txt')).toContain(`Sitemap: ${origin}/sitemap.xml`);
  const literal = '\\[A\\] \\</script\\> \\& "B"';
  expect(await reader.text('/llms.txt')).toBe(
    `# Ringi\n\n## Articles\n\n- [${literal}](${origin}/articles/new.md): First words.\n`,
  );
  expect(await reader.text('/articles/new.md')).toBe(`# ${literal}\n\nFirst words.`);
  for (const ending of ['', '.md', '/card.png']) {
    expect((await reader.request(`/articles/old${ending}`)).headers.get('location')).toBe(`/articles/new${ending}`);
  }
});

test("a card draws Japanese, Pango's markup and a title of any length", async () => {
  const { published, reader, blog, person } = await startBlog();
  await saveSite(blog, person, JAPANESE);
  const cards = [];
  for (const title of ['認証', '設計', '<b>&amp; 🎉', '長'.repeat(300), '🎉']) {
    const { url } = await published({ title });
    cards.push(Buffer.from(await (await reader.request(`${url}/card.png`)).arrayBuffer()));
    expect(await sharp(cards.at(-1)).metadata()).toMatchObject({ format: 'png', width: 1200, height: 630 });
  }
  expect(cards[0].equals(cards[1])).toBe(false);
});

test('pages carry ETags and are compressed, and a change by a person shows at once', async () => {
  const { published, edit, ask, approve, reader } = await startBlog();
  const article = await published();
  for (const path of ['/', article.url, '/feed.xml', '/assets/site.css']) {
    const encodingFor = async (offered) =>
      (await reader.request(path, { headers: { 'accept-encoding': offered } })).headers.get('content-encoding');
    expect([await encodingFor('gzip, br'), await encodingFor('gzip, br;q=0'), await encodingFor('identity')]).toEqual([
      'br',
      'gzip',
      null,
    ]);
  }
  const headers = { 'if-none-match': (await reader.request(article.url)).headers.get('etag') };
  const second = await edit(article, { body: 'Second words.' });
  await published({ kind: 'page', title: 'Unrelated' });
  expect((await reader.request(article.url, { headers })).status).toBe(304);
  await approve(await ask(second));
  expect(await (await reader.request(article.url, { headers })).text()).toContain('Second words.');
});

test('an article too long for the feed comes as its summary', async () => {
  const { published, reader } = await startBlog();
  await published({ title: 'Long', summary: 'In short.', body: 'a'.repeat(200_000) });
  await published({ title: 'Long with its addresses', body: '[a](b) '.repeat(8000) });
  await published();
  const feed = await reader.text('/feed.xml');
  expect(feed).toContain('<summary>In short.</summary>');
  expect(feed.match(/<content.*/g)).toEqual([expect.stringContaining('First words.')]);
});

test('readers are served while a heavy body is being read', async () => {
  const { published, draft, reader } = await startBlog();
  await published();
  let isSaved = false;
  const saving = draft({ body: '['.repeat(1_000_000) }).then(() => {
    isSaved = true;
  });
  // On one thread, only the few requests that fit in before and after the parse would be served.
  let served = 0;
  while (!isSaved && served < 50) served += (await reader.status('/articles/hello')) === 200 ? 1 : 0;
  await saving;
  expect(served).toBe(50);
});

test('a link to any public address gets no warning, and a dead one does', async () => {
  const { published, draft } = await startBlog();
  await published({ topics: ['AGENTS.md'] });
  const paths = ['/topics/agents.md', '/articles/hello.md', '/articles/hello/card.png', '/card.png', '/robots.txt'];
  const body = [...paths, '/articles/none/card.png'].map((path) => `[a](${path})`).join(' ');
  expect((await draft({ title: 'Links', body })).warnings).toEqual([
    expect.stringContaining('no page at "/articles/none/card.png". '),
  ]);
});
