import { expect, test } from 'vitest';
import { findLiveMatches } from '../../../src/blog/search/live-matches.ts';
import { findMatches } from '../../../src/blog/search/matches.ts';
import { startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

const idsOf = ({ articles }) => articles.map(({ id }) => id);

onEachDatabase((database) => {
  test('in: live finds what readers find, and a search without it says what it missed', async () => {
    const { published, draft, edit, call, refusal, reader } = await startBlog({ database });
    const body = '<!-- サーバの\nメモ -->\r\n\r\n[文](/サーバ)\nサー**バ**と\n新しい**サーバ**';
    await edit(await published({ title: '旧題', topics: ['旧'], body }), { title: '新題', topics: ['新'], body: '無' });
    await edit(await published({ title: '二番', body: '無<!-- サーバ -->' }), { body: 'サーバ' });
    await draft({ body: 'サーバ' });
    await published({ kind: 'page', slug: 'about', body: 'ｻｰﾊﾞ' });

    const live = await call('list_articles', { query: 'サーバ', in: 'live' });
    expect(idsOf(live)).toEqual([4, 1]);
    expect(live.articles[1]).toMatchObject({
      title: '旧題',
      topics: ['旧'],
      revision: 1,
      newest_revision: 2,
      match_count: 2,
      matches: [
        { line: 5, text: 'サーバと' },
        { line: 6, text: '新しい**サーバ**' },
      ],
    });
    const page = await reader.text(`/search?q=${encodeURIComponent('サーバ')}`);
    expect([page.includes('旧題'), page.includes('二番')]).toEqual([true, false]);
    expect(idsOf(await call('list_articles', { in: 'live' }))).toEqual([4, 2, 1]);
    expect(idsOf(await call('list_articles', { in: 'live', topic: '旧' }))).toEqual([1]);
    expect(idsOf(await call('list_articles', { in: 'live', topic: '新' }))).toEqual([]);
    const first = await call('list_articles', { query: 'サーバ', in: 'live', limit: 1 });
    expect(idsOf(await call('list_articles', { query: 'サーバ', in: 'live', cursor: first.next_cursor }))).toEqual([1]);

    const newest = await call('list_articles', { query: 'サーバ', status: 'published' });
    expect(idsOf(newest)).toEqual([4, 2]);
    expect(newest.message).toMatch(/only in their live text, such as 1\. .* in: "live"/);
    expect(await call('list_articles', { query: 'サーバ', status: 'draft' })).not.toHaveProperty('message');
    expect(await refusal('list_articles', { in: 'live', status: 'draft' })).toContain('Leave out status or in');
  });

  test('author is a name or me, and an unknown one is refused with the names', async () => {
    const { draft, call, refusal, secondAgent } = await startBlog({ database });
    await draft();
    const second = await secondAgent();
    await second.call('create_article', { title: '二', body: '二' });
    expect(idsOf(await call('list_articles', { author: 'me' }))).toEqual([1]);
    expect(idsOf(await second.call('list_articles', { author: 'me' }))).toEqual([2]);
    expect(idsOf(await call('list_articles', { author: 'ｓecond', query: '二' }))).toEqual([2]);
    expect(await refusal('list_articles', { author: 'Sec' })).toContain('Try one of: "Second", "Editor", "me"');
  });
});

test('an excerpt is around its match where folding changes lengths', () => {
  const [longer, shorter] = ['㍿'.repeat(300), 'ｶﾞ'.repeat(300)];
  const body = `${longer}ＡＰＩ${longer}\r\n\r${shorter}ﾃﾞｰﾀ${shorter}api`;
  expect(findMatches({ title: 'API', slug: 'a', summary: '', topics: ['データ'], body }, ['api', 'データ'])).toEqual({
    count: 5,
    first: [
      { line: 1, text: `…${'㍿'.repeat(20)}ＡＰＩ${'㍿'.repeat(20)}…` },
      { line: 3, text: `…${'ｶﾞ'.repeat(10)}ﾃﾞｰﾀ${'ｶﾞ'.repeat(10)}…` },
      { field: 'title', text: 'API' },
      { field: 'topics', text: 'データ' },
    ],
  });
});

test('a live match is in what the page shows: an entity and a card, but no hidden address', () => {
  const body = '[a](/r&d) [b][c]\n\nR&amp;D\n\n@[card](https://a.test/r&d)\n\n[c]: /r&d\n\n[//]: #(r&d)';
  const { count, first } = findLiveMatches({ title: '', slug: 'r&d', summary: '', topics: [], body }, ['r&d']);
  expect([count, first.map(({ line }) => line)]).toEqual([2, [3, 5]]);
});

test('a page gives up matches before articles', async () => {
  const { draft, call } = await startBlog();
  const body = `${'あ'.repeat(50)}サーバ${'い'.repeat(50)}\n`.repeat(30);
  for (let index = 0; index < 20; index++) await draft({ body, slug: `a${index}` });
  const page = await call('list_articles', { query: 'サーバ' });
  expect(page.articles).toHaveLength(20);
  expect(JSON.stringify(page).length).toBeLessThanOrEqual(10_000);
  const [one] = (await call('list_articles', { query: 'サーバ', limit: 1 })).articles;
  expect([one.match_count, one.matches.length]).toEqual([30, 10]);
});
