import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fold } from '../../../src/base/text.ts';
import { startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

async function allPages(call, tool, input, field) {
  const pages = [await call(tool, input)];
  while (pages.at(-1).next_cursor) pages.push(await call(tool, { ...input, cursor: pages.at(-1).next_cursor }));
  for (const page of pages) expect(JSON.stringify(page).length).toBeLessThanOrEqual(10_000);
  return { count: pages.length, items: pages.flatMap((page) => page[field]) };
}

onEachDatabase((database) => {
  test('search finds Japanese and English in any width or case, in the newest revision', async () => {
    const { draft, edit, call } = await startBlog({ database });
    await draft({ title: '一', slug: 'x1', body: '期限付きのトークンで認証しています' });
    await draft({ title: '二', slug: 'x2', body: 'The api is 100% "done". 認める証拠', topics: ['設計'] });
    await edit(await draft({ title: '三', slug: 'x3', body: '認証' }), { body: 'ﾃﾞｰﾀ' });
    for (const [query, ids] of [
      ['認証', [1]],
      ['認', [2, 1]],
      ['ＡＰＩ', [2]],
      ['データ', [3]],
      ['設計', [2]],
      ['トークン　認証', [1]],
      ['トークン api', []],
      ['%', [2]],
      ['"done"', [2]],
      ['_ OR *', []],
      [' \0', [3, 2, 1]],
    ]) {
      expect(
        (await call('list_articles', { query })).articles.map(({ id }) => id),
        query,
      ).toEqual(ids);
    }
  });

  test('search agrees with a plain scan', async () => {
    const { draft, call } = await startBlog({ database });
    const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'aAbＢ認証𠮷ｶﾞ \n'), minLength: 1, maxLength });
    const bodies = fc.sample(text(40), { seed: 1, numRuns: 20 });
    for (const body of bodies) await draft({ title: '-', slug: '0', body });
    const property = fc.asyncProperty(text(4), async (query) => {
      const words = fold(query).match(/\S+/g) ?? [];
      const expected = bodies.flatMap((body, index) =>
        words.every((word) => fold(body).includes(word)) ? index + 1 : [],
      );
      expect((await call('list_articles', { query, limit: 100 })).articles.map(({ id }) => id)).toEqual(
        expected.reverse(),
      );
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });

  test('lists filter by status and topic, and topics are counted', async () => {
    const { draft, published, edit, call, ask, approve } = await startBlog({ database });
    await edit(await published({ topics: ['TypeScript'] }), { topics: ['typescript', 'CI/CD'] });
    await draft({ topics: ['TYPESCRIPT'] });
    await approve(await ask(await draft(), '2999-01-01T00:00:00Z'));
    await draft({ topics: ['Gone'] });
    await approve(await call('delete_article', { id: 4, confirm_title: 'Hello' }));

    const ids = async (filter) => (await call('list_articles', filter)).articles.map(({ id }) => id);
    expect(await ids({})).toEqual([3, 2, 1]);
    for (const [index, status] of ['published', 'draft', 'scheduled', 'trashed'].entries()) {
      expect(await ids({ status })).toEqual([index + 1]);
    }
    expect(await ids({ topic: 'ci/cd' })).toEqual([1]);
    expect(await ids({ topic: 'Typescript', status: 'draft' })).toEqual([2]);
    expect((await call('list_topics')).topics).toEqual([
      { slug: 'ci-cd', name: 'CI/CD', articles: 1, published: 0 },
      { slug: 'typescript', name: 'TypeScript', articles: 2, published: 1 },
    ]);
  });

  test('long lists come in pages of about 10,000 characters that miss nothing', async () => {
    const { draft, edit, call, refusal } = await startBlog({ database });
    const title = '長'.repeat(300);
    for (let index = 0; index < 25; index++)
      await draft({ title, topics: [...'abcdef'].map((letter) => letter + index) });
    for (let revision = 1; revision < 30; revision++) await edit({ id: 1, revision }, { body: `${revision}` });

    const countdown = (from) => Array.from({ length: from }, (_, index) => from - index);
    const articles = await allPages(call, 'list_articles', {}, 'articles');
    expect([articles.count, articles.items.map(({ id }) => id)]).toEqual([2, countdown(25)]);
    expect(articles.items[0]).not.toHaveProperty('body');
    const revisions = await allPages(call, 'list_revisions', { id: 1 }, 'revisions');
    expect([revisions.count, revisions.items.map(({ revision }) => revision)]).toEqual([2, countdown(30)]);
    const topics = await allPages(call, 'list_topics', {}, 'topics');
    expect([topics.count, new Set(topics.items.map(({ name }) => name)).size]).toEqual([2, 150]);
    expect((await call('list_articles', { limit: 25 })).articles).toHaveLength(25);

    for (const cursor of ['nonsense', (await call('list_topics')).next_cursor]) {
      expect(await refusal('list_articles', { cursor })).toContain('Leave it out');
    }
  });
});

describe('get_article', () => {
  test('a long article comes in parts that each say so, and that add up to the body', async () => {
    const { draft, call } = await startBlog();
    const body = Array.from({ length: 300 }, (_, index) => `## 節 ${index}\n\n${'"𠮷"\n'.repeat(30)}`).join('');
    await draft({ body });
    let joined = '';
    for (let offset = 0; offset !== null; ) {
      const result = await call('get_article', { id: 1, offset });
      expect(JSON.stringify(result).length).toBeLessThanOrEqual(10_000);
      expect(result.part).toContain('only a part');
      expect(result.body.isWellFormed()).toBe(true);
      expect(result.outline[0].offset).toBeGreaterThanOrEqual(offset);
      joined += result.body;
      offset = result.next_offset;
    }
    expect(joined).toBe(body);
  });

  test('a section is its heading and all under it, and a # in code is no heading', async () => {
    const { draft, call, refusal } = await startBlog();
    const section = '## 準備\r\n```sh\r\n# comment\r\n```\r\n### 例\r\n';
    await draft({ body: `intro\r\n\r\n${section}## 実行\r\n### 例\r\n## ${'長'.repeat(150)}\r\nend` });
    const result = await call('get_article', { id: 1, section: '## 準備' });
    expect(result).toMatchObject({ body: section, next_offset: null, part: expect.stringContaining('only a part') });
    expect(result.outline).toHaveLength(5);
    expect(result.part).toContain('lines 3 to 7');
    const { outline } = await call('get_article', { id: 1 });
    expect(outline.map(({ level }) => level)).toEqual([2, 3, 2, 3, 2]);
    expect((await call('get_article', { id: 1, section: outline[4].heading })).body).toMatch(/長\r\nend$/);
    expect(await call('get_article', { id: 1, section: '準備', offset: 3, max_chars: 2 })).toMatchObject({
      body: '準備',
      next_offset: 5,
    });
    expect(await refusal('get_article', { id: 1, section: '例' })).toMatch(/2 headings .* offset instead: \d+, \d+/);
    expect(await refusal('get_article', { id: 1, section: 'comment' })).toContain('No heading');
    expect(await refusal('get_article', { id: 1, offset: 9999 })).toContain('past the end');
  });

  test('it reads the newest revision unless told otherwise', async () => {
    const { published, edit, call, refusal } = await startBlog();
    await edit(await published(), { title: 'Two', body: 'two' });
    const newest = await call('get_article', { id: 1 });
    expect(newest).toMatchObject({ revision: 2, live_revision: 1, body: 'two', approval: { state: 'approved' } });
    expect(newest).not.toHaveProperty('part');
    expect(await call('get_article', { id: 1, revision: 1 })).toMatchObject({
      revision: 1,
      title: 'Hello',
      newest_revision: 2,
    });
    expect(await refusal('get_article', { id: 1, revision: 3 })).toContain('Its newest is 2');
  });

  test('it reads the live revision, and lines by their numbers', async () => {
    const { published, draft, edit, call, refusal } = await startBlog();
    await edit(await published({ body: '一\r\n二\r三\n四' }), { body: 'two' });
    const live = { id: 1, in: 'live' };
    expect(await call('get_article', { ...live, line: 2 })).toMatchObject({ revision: 1, body: '二\r' });
    expect((await call('get_article', { ...live, line: 3, last_line: 99 })).body).toBe('三\n四');
    expect((await call('get_article', { ...live, last_line: 2 })).part).toContain('on lines 1 to 2');
    await draft();
    for (const [input, reason] of [
      [{ ...live, line: 5 }, 'The body has 4'],
      [{ ...live, line: 2, last_line: 1 }, 'last_line is before line'],
      [{ ...live, line: 1, section: 'a' }, 'not both'],
      [{ ...live, revision: 2 }, 'not both'],
      [{ id: 2, in: 'live' }, 'no live revision'],
      [{ id: 2, compare_with: 'live' }, 'no live revision'],
      [{ id: 1, compare_with: 'old' }, 'a revision number or "live"'],
      [{ id: 1, compare_with: 3 }, 'Its newest is 2'],
      [{ id: 1, compare_with: 1, line: 1 }, 'Leave out section and line'],
    ]) {
      expect(await refusal('get_article', input), JSON.stringify(input)).toContain(reason);
    }
  });

  test('a difference has the changed fields, and the changed parts of long lines', async () => {
    const { published, edit, call } = await startBlog();
    const [before, after] = ['前'.repeat(100), '後'.repeat(100)];
    const article = await published({ body: `${before}サーバ${after}\n\n消す行\n同じ\nold word` });
    await edit(article, { title: '題', topics: ['a'], body: `足す行\n\n${before}サーバー${after}\n\n同じ\nnew word` });
    const result = await call('get_article', { id: 1, compare_with: 'live' });
    expect(result).toMatchObject({ revision: 2, compared_with: 1, next_offset: null });
    expect(Object.keys(result)).not.toContain('body');
    expect(result.difference).toMatchInlineSnapshot(`
      "@@ title
      -Hello
      +題
      @@ topics
      +a
      @@ line 1
      +足す行
      +
      @@ line 3 (was 1)
      -…前前前前前前前前前前前前前前前前前サーバ後後後後後後後後後後後後後後後後後後後後…
      +…前前前前前前前前前前前前前前前前前サーバー後後後後後後後後後後後後後後後後後後後後…
      @@ line 5 (was 3)
      -消す行
      @@ line 6 (was 5)
      -old word
      +new word"
    `);
    expect(await call('get_article', { id: 1, compare_with: 2 })).toMatchObject({
      difference: '',
      message: 'Revisions 2 and 2 are the same.',
    });
  });

  test('a long difference comes in parts that miss no change', async () => {
    const { draft, edit, call } = await startBlog();
    const bodyWith = (word) => Array.from({ length: 1500 }, (_, index) => `${index} "${word}"`).join('\n');
    await edit(await draft({ body: bodyWith('旧') }), { body: bodyWith('新').replaceAll('\n', '\r\n') });
    let joined = '';
    for (let offset = 0; offset !== null; ) {
      const result = await call('get_article', { id: 1, compare_with: '1', offset });
      expect(JSON.stringify(result).length).toBeLessThanOrEqual(10_000);
      joined += result.difference;
      offset = result.next_offset;
    }
    const blocks = Array.from({ length: 1500 }, (_, index) => `@@ line ${index + 1}\n-${index} "旧"\n+${index} "新"`);
    expect(joined).toBe(['@@ the line endings differ', ...blocks].join('\n'));
  });

  test('it points out invisible characters, and leaves them in place', async () => {
    const { draft, call } = await startBlog();
    await draft({ title: 'a\u202Eb', body: '👩‍💻 x\u200By' });
    const { body, invisible_characters } = await call('get_article', { id: 1 });
    expect(body).toBe('👩‍💻 x\u200By');
    expect(invisible_characters).toMatchObject({
      count: 2,
      first: [
        { field: 'title', character: 'U+202E', offset: 1 },
        { field: 'body', character: 'U+200B', offset: 7 },
      ],
    });
  });
});

test('a topic or a section that is too long to name one is refused', async () => {
  const { draft, refusal } = await startBlog();
  await draft();
  expect(await refusal('list_articles', { topic: 'a'.repeat(201) })).toContain('limit of 200 characters');
  expect(await refusal('get_article', { id: 1, section: 'a'.repeat(2001) })).toContain('limit of 2,000 characters');
});
