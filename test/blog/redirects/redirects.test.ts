import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OPERATOR, READER } from '../../../src/audit/actor.ts';
import { change } from '../../../src/audit/change.ts';
import { followRenamedTopics } from '../../../src/blog/articles/renamed-topics.ts';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { addRedirects } from '../../../src/blog/redirects/importing.ts';
import { readRedirect } from '../../../src/blog/redirects/lookup.ts';
import { findRedirectAddresses } from '../../../src/blog/redirects/queries.ts';
import { startBlog } from '../../support/blog.ts';
import { unpackFixture } from '../../support/fixtures.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { schemaOneOnPostgres } from '../../support/schema-1.ts';

async function startMovedBlog(database) {
  const site = await startBlog({ database });
  await site.published({ slug: 'one', topics: ['Go'] });
  await site.published({ slug: 'two' });
  await site.draft({ slug: 'draft' });
  const add = (target, addresses) =>
    change(site.blog, OPERATOR, async ({ tx, record }) => {
      await record('redirect.add');
      return addRedirects(tx, target === 'feed' ? target : { article_id: target }, addresses);
    });
  async function answerTo(path, method = 'GET') {
    const { status, headers } = await site.reader.request(path, { method });
    return status === 301 ? headers.get('location') : status;
  }
  return { ...site, add, answerTo };
}

onEachDatabase((database) => {
  test('an old address leads to its article or the feed, however it is spelt', async () => {
    const { add, answerTo } = await startMovedBlog(database);
    expect(await answerTo('/?p=123'), 'before there is a redirect').toBe(200);
    const underOwnRoutes = ['/articles/2020/x', '/articles/Old/', '/articles/日記', '/topics/rust', '/authors/gone'];
    underOwnRoutes.push('/images/post', '/images/a.html', '/administration', '/assets/a', '/uploads/2020/a', '/api/a');
    const addresses = ['https://old.example/?p=123', '/a.html', '/b/', '/both.html', '/view?id=1', '/articles/one/'];
    expect(await add(1, [...addresses, ...underOwnRoutes, '/?page=about'])).toEqual([]);
    expect(await add(2, ['/index.php', '/index.php?page_id=4', '/both', '/view', '/2020/日記/#top', '/c'])).toEqual([]);
    expect(await add(3, ['/?p=9', '/secret', '/c.html'])).toEqual([]);
    expect(await add('feed', ['/feed/', '/?feed=rss2', '/feed.xml'])).toEqual([]);

    const expected = {
      '/articles/one': [
        ...['/?p=123', '/index.php?p=123', '/?utm_source=x&p=123', '/?p=123&replytocom=5', '/?page=about'],
        ...['/a.html', '/a', '/a/', '/a/index.html', '/b', '/b.html', '/b?utm_source=x', '/b/?from=rss'],
        ...['/both.html', '/view?id=1', '/articles/one/index.html', ...underOwnRoutes],
      ],
      '/articles/two': ['/?page_id=4', '/both', '/both/', '/view?id=2', '/2020/日記', '/2020/%e6%97%a5%e8%a8%98/'],
      '/feed.xml': ['/feed', '/feed/', '/?feed=rss2'],
      200: ['/', '/?p=12', '/?p=9', '/?page=1', '/?utm_source=x', '/articles/one/', '/feed.xml', '/topics?p=123'],
      404: ['/secret', '/c.html', '/index.html', '/a/b', '/%00'],
    };
    for (const [answer, paths] of Object.entries(expected))
      for (const path of paths)
        for (const method of ['GET', 'HEAD'])
          expect(String(await answerTo(path, method)), `${method} ${path}`).toBe(answer);
  });

  test('an address that will not work comes back with the reason', async () => {
    const { add, answerTo, blog } = await startMovedBlog(database);
    await add(2, ['/taken']);
    await add('feed', ['/rss']);
    await followRenamedTopics(blog, [{ before: ['golang'], after: ['Go'] }]);
    const ownPages = ['/', '/?page=2', '/admin/x', '/search?q=a', '/feed.xml', '/healthz', '/api/mcp', '/uploads/a'];
    ownPages.push('/previews/a', '/topics/go/', '/topics/golang', '/authors/editor');
    const reasons = {
      ...Object.fromEntries(ownPages.map((path) => [path, 'A page of this blog answers at that address first.'])),
      [`/${'あ'.repeat(500)}`]: 'It is longer than 500 characters.',
      'mailto:a@example.com': 'It is neither a path that starts with / nor a web address.',
      '/taken/': 'It already leads to article 2.',
      '/articles/two': 'It already leads to article 2.',
      '/rss': 'It already leads to the feed.',
    };
    const failed = await add(1, Object.keys(reasons));
    expect(Object.fromEntries(failed.map(({ address, reason }) => [address, reason]))).toEqual(reasons);
    expect(await answerTo('/taken'), 'the older redirect keeps its address').toBe('/articles/two');

    const longest = `/${'あ'.repeat(499)}`;
    expect(await add(2, [longest, '/taken']), 'adding one again').toEqual([]);
    expect(await answerTo(longest)).toBe('/articles/two');
    expect(await findRedirectAddresses(blog, { article_id: 2 })).toEqual(['/taken', longest]);
    expect(await findRedirectAddresses(blog, 'feed')).toEqual(['/rss']);
  });

  test('the redirects of schema 1 lead where they did', async () => {
    const { data, file } = unpackFixture('schema-1');
    const old = new DatabaseSync(file);
    old.exec("insert into redirects values ('/why?', 1), ('/100%', 1), ('/c#', 1), ('/2020//a', 1), ('/2020/a', 1)");
    old.exec("insert into redirects values ('/shared', 4), ('/shared', 1)");
    old.close();
    const blog = await openBlog(database === 'sqlite' ? { data } : await schemaOneOnPostgres(file));
    onTestFinished(() => closeBlog(blog));
    for (const path of ['/why%3F', '/100%25', '/c%23', '/2020//a', '/shared'])
      expect(await readRedirect(blog, READER, path), path).toBe('/articles/auth');
  });
});

test('the front page makes no query for a parameter that no redirect has', async () => {
  const { add, answerTo, blog } = await startMovedBlog();
  await add(1, ['/?p=1']);
  await answerTo('/?ref=first');
  const selectFrom = vi.spyOn(blog.db, 'selectFrom');
  const lookups = () => selectFrom.mock.calls.filter(([table]) => table === 'redirects as d').length;
  for (const path of ['/', '/?page=1', '/?utm_source=x', '/?ref=second']) expect(await answerTo(path), path).toBe(200);
  expect(lookups()).toBe(0);
  await answerTo('/?p=1');
  expect(lookups()).toBe(1);
});

test('a link to an old address is dead only if that leads nowhere', async () => {
  const { add, edit } = await startMovedBlog();
  await add(1, ['/old/one.html']);
  await add(2, ['/old/two']);
  await add(3, ['/old/draft']);
  const body = '[a](/old/one#top) [b](/old/two/) [c](/old/draft) [d](/old/none)';
  const deadIn = async (id) => (await edit({ id, revision: 1 }, { body })).warnings.join().match(/\/old\/\w+/g);
  expect(await deadIn(2)).toEqual(['/old/draft', '/old/none']);
  expect(await deadIn(3), 'in the draft that it will lead to').toEqual(['/old/none']);
});
