import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RESULT_CHARACTERS } from '../../../src/base/result-size.ts';
import { addDays } from '../../../src/blog/views/calendar.ts';
import { newMigratedLocation, setClock, startBlog } from '../../support/blog.ts';
import { connectOverHttp } from '../../support/mcp.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { startTeam } from '../../support/team.ts';
import { countsOf, startSite, storeEarlierViews } from './support.ts';

const TODAY = '2027-03-31';

onEachDatabase((database) => {
  test('for any period and filter, every figure is the sum of its views', async () => {
    setClock(`${TODAY}T12:00:00Z`);
    const { blog, published, report } = await startSite(await newMigratedLocation(database));
    const ids = [await published('1'), await published('2'), await published('3', { kind: 'page' })];
    await blog.db.updateTable('articles').set({ byline: '青木' }).where('id', '=', 2).execute();
    const authors = { 1: 'Editor', 2: '青木' };
    const hosts = ['t.co', '(none)'];
    const all = Array.from({ length: 400 }, (_, n) => [addDays(TODAY, -n), ids[n % 3], hosts[n % 2], 1 + (n % 7)]);
    await storeEarlierViews(blog, all);

    // Mostly at the edge of a month, where the two tables meet.
    const day = fc
      .oneof(fc.constantFrom(0, 30, 31, 58, 59, 89, 90, 150, 151, 211, 212), fc.nat(399))
      .map((n) => addDays(TODAY, -n));
    const filters = fc.record(
      {
        articleId: fc.constantFrom(...ids),
        author: fc.constantFrom('Editor', '青木'),
        referrer: fc.constantFrom(...hosts),
      },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(day, day, fc.oneof(fc.constant({}), filters), async (one, other, filter) => {
      const [from, to] = [one, other].sort();
      const within = (period) =>
        all.filter(
          ([day, id, host]) =>
            day >= period.from &&
            day <= period.to &&
            (filter.articleId ?? id) === id &&
            (filter.referrer ?? host) === host &&
            (filter.author ?? authors[id]) === authors[id],
        );
      const sum = (rows) => rows.reduce((total, row) => total + row[3], 0);
      const sumsBy = (nameOf) => {
        const rows = within({ from, to });
        const names = rows.map(nameOf).filter(Boolean);
        return Object.fromEntries(names.map((name) => [name, sum(rows.filter((row) => nameOf(row) === name))]));
      };
      const found = await report({ from, to, ...filter });
      expect(found.views).toBe(sum(within({ from, to })));
      expect(found.series.map(({ views }) => views)).toEqual(found.series.map((part) => sum(within(part))));
      expect(countsOf(found.articles)).toEqual(sumsBy(([, id]) => id));
      expect(countsOf(found.authors)).toEqual(sumsBy(([, id]) => authors[id]));
      expect(countsOf(found.referrers)).toEqual(sumsBy(([, , host]) => host));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

test('an app with a read token learns what was read', async () => {
  setClock(`${TODAY}T12:00:00Z`);
  const { blog, published, edit, endpoint, origin, newToken } = await startBlog();
  const { call, refusal } = await connectOverHttp(endpoint, await newToken({ scope: 'read', name: 'reader' }));
  expect(await call('get_views')).toMatchObject({ views: 0, counted_since: null, articles: [], referrers: [] });
  await edit(await published({ title: 'Quiet', slug: 'quiet' }), { title: 'Not live yet' });
  await published({ title: 'Popular', slug: 'popular' });
  await storeEarlierViews(blog, [
    ['2027-03-28', 1, '(none)', 4],
    ['2027-03-30', 1, '(none)', 1],
    [TODAY, 2, 'google.com', 5],
  ]);

  expect(await call('get_views', { days: 2 })).toEqual({
    from: '2027-03-30',
    to: TODAY,
    time_zone: 'UTC',
    counted_since: '2027-03-28',
    views: 6,
    previous_views: 4,
    by_day: { '2027-03-30': 1, [TODAY]: 5 },
    articles_read: 2,
    articles: [
      { id: 2, title: 'Popular', views: 5, url: `${origin}/articles/popular` },
      { id: 1, title: 'Quiet', views: 1, url: `${origin}/articles/quiet` },
    ],
    authors: [{ name: 'Editor', slug: 'editor', views: 6 }],
    referrers: [
      { name: 'google.com', views: 5 },
      { name: '(none)', views: 1 },
    ],
  });
  expect((await call('get_views', { days: 3 })).previous_views, 'counting began within those days').toBeNull();
  expect((await call('get_views', { referrer: 'www.Google.com' })).articles).toMatchObject([{ id: 2 }]);
  expect(await call('get_views', { from: '2026-12-25', to: '2030-01-01', article_id: 1 })).toMatchObject({
    to: TODAY,
    by_month: { '2026-12': 0, '2027-01': 0, '2027-02': 0, '2027-03': 5 },
  });
  expect(await call('get_views', { from: '2027-01-01', days: 7 })).toMatchObject({ to: '2027-01-07' });
  expect(await call('get_views', { from: TODAY, days: 7 })).toMatchObject({ from: TODAY, to: TODAY });

  for (const [input, words] of [
    [{ from: '2027-01-01', to: '2027-01-31', days: 7 }, 'Give two of the three'],
    [{ from: '2027-02-30' }, 'is not a date'],
    [{ to: 'yesterday' }, 'is not a date'],
    [{ from: '2027-03-02', to: '2027-03-01' }, 'starts after its end'],
    [{ from: '2027-04-01' }, `Today is ${TODAY}`],
    [{ from: '2000-01-01' }, 'from 1 to 3,653 days'],
    [{ days: 0 }, 'from 1 to 3,653 days'],
    [{ days: 2 ** 50 }, 'from 1 to 3,653 days'],
    [{ article_id: 9 }, 'no article'],
    [{ author: 'nobody' }, 'No author with views'],
    [{ referrer: 'a\0' }, 'NUL'],
  ]) {
    expect(await refusal('get_views', input), JSON.stringify(input)).toContain(words);
  }
});

test('two people with one name are two authors', async () => {
  setClock(`${TODAY}T12:00:00Z`);
  const names = { first: '佐藤', second: '佐藤' };
  const { blog, team, approve, call } = await startTeam({ first: 'writer', second: 'writer' }, { names });
  for (const writer of Object.values(team)) await approve(await writer.propose());
  await storeEarlierViews(blog, [
    [TODAY, 1, '(none)', 2],
    [TODAY, 2, '(none)', 3],
  ]);
  const { authors } = await call('get_views');
  expect(authors).toMatchObject([
    { name: '佐藤', views: 3 },
    { name: '佐藤', views: 2 },
  ]);
  for (const { slug, views } of authors) expect((await call('get_views', { author: slug })).views).toBe(views);
});

test('the longest result fits what clients take', async () => {
  setClock(`${TODAY}T12:00:00Z`);
  const { blog, draft, call } = await startBlog();
  const views = [];
  for (let n = 1; n <= 25; n++) {
    const { id } = await draft({ title: '題'.repeat(300) });
    await blog.db
      .updateTable('articles')
      .set({ byline: `${'名'.repeat(98)}${n}` })
      .where('id', '=', id)
      .execute();
    views.push([TODAY, id, `${'a'.repeat(90)}${n}.example`, 1]);
  }
  await storeEarlierViews(blog, views);
  const result = await call('get_views', { days: 3653, limit: 25 });
  expect(result.articles.length).toBeGreaterThan(9);
  expect(JSON.stringify(result).length).toBeLessThan(RESULT_CHARACTERS);
});
