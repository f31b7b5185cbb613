import { expect, test } from 'vitest';
import { OPERATOR } from '../../src/audit/actor.ts';
import { change } from '../../src/audit/change.ts';
import { addRedirects } from '../../src/blog/redirects/importing.ts';
import { findRedirectAddresses } from '../../src/blog/redirects/queries.ts';
import { countEntries, fieldsOf, problemOf } from '../support/forms.ts';
import { onEachDatabase } from '../support/needs.ts';
import { startTeam, textOf } from '../support/team.ts';

const PAGE = '/admin/settings/redirects';

async function start(database) {
  const site = await startTeam({}, { database });
  await site.published({ slug: 'one', title: 'The First' });
  await site.draft({ slug: 'two', title: '下書き' });
  return {
    ...site,
    owner: site.chief.browser,
    imported: (article_id, addresses) =>
      change(site.blog, OPERATOR, ({ tx }) => addRedirects(tx, { article_id }, addresses)),
    leadsTo: async (path) => (await site.reader.request(path)).headers.get('location'),
  };
}

onEachDatabase((database) => {
  test('an owner adds and removes a redirect once, and no import brings it back', async () => {
    const { blog, owner, chief, imported, leadsTo } = await start(database);
    const twice = async (path, fields) => {
      for (const { status } of await Promise.all([owner.post(path, fields), owner.post(path, fields)]))
        expect(status, path).toBe(303);
    };
    expect(await leadsTo('/?p=7'), 'at first').toBeNull();
    await twice(PAGE, { address: 'https://old.example/?p=7', target: '/articles/one' });
    expect(await leadsTo('/?p=7'), 'once added').toBe('/articles/one');

    const [remove] = /\/admin\/settings\/redirects\/\d+\/remove/.exec(await owner.text(PAGE));
    await twice(remove);
    expect(await imported(1, ['/?p=7'])).toEqual([{ address: '/?p=7', reason: 'A person has removed this redirect.' }]);
    expect(await leadsTo('/?p=7'), 'once removed').toBeNull();
    expect(await findRedirectAddresses(blog, { article_id: 1 }), 'in an export').toEqual([]);
    expect(await countEntries(blog, 'redirect.add')).toBe(1);
    expect(await countEntries(blog, 'redirect.remove')).toBe(1);
    expect(await chief.see('/admin/audit')).toContain('Removed a redirect /?p=7');

    await owner.post(PAGE, { address: '/?p=7', target: '１' });
    await owner.post(remove);
    expect(await leadsTo('/?p=7'), 'added again, and removed on a stale page').toBe('/articles/one');
    await owner.post(PAGE, { address: '/rss', target: '/feed.xml' });
    expect(await leadsTo('/rss')).toBe('/feed.xml');
  });

  test('the list is searched and paged, and says which work', async () => {
    const { owner, chief, imported } = await start(database);
    await imported(
      1,
      [...Array(60).keys()].map((number) => `/posts/${number}`),
    );
    await imported(2, ['/日記/100%', '/posts/59']);
    const search = (q) => chief.see(`${PAGE}?${new URLSearchParams({ q })}`);
    expect(await search('https://old.example/%E6%97%A5%E8%A8%98/')).toContain(
      '/日記/100%25 → 下書き Its article is not live. inactive',
    );
    expect(await search('posts/59')).toMatch(/It already leads to article 1. inactive.*The First active/);
    expect(await search('_'), 'a wildcard of SQL').toContain('Nothing matches.');

    const first = await owner.text(`${PAGE}?q=FIRST`);
    const next = /rel="next" href="([^"]+)"/.exec(first)[1].replaceAll('&amp;', '&');
    const counts = [first, await owner.text(PAGE + next)].map((html) => textOf(html).match(/The First/g).length);
    expect(counts).toEqual([50, 10]);
  });
});

test('a refused redirect comes back with what was typed, and the reason at its field', async () => {
  const { owner, imported } = await start();
  await imported(1, ['/taken']);
  for (const [fields, field, reason] of [
    [{ address: 'old.example/a', target: '1' }, 'address', 'neither a path'],
    [{ address: '/admin/a', target: '1' }, 'address', 'A page of this blog'],
    [{ address: '/taken/', target: '2' }, 'address', 'already leads to article 1'],
    [{ address: '/a', target: '/articles/none' }, 'target', '"/articles/none" is not'],
    [{ address: '/a', target: '0x1' }, 'target', 'nor the id'],
    [{ address: '/a', target: '99999999999' }, 'target', 'nor the id'],
  ]) {
    const html = await (await owner.post(PAGE, fields)).text();
    expect(problemOf(html), reason).toEqual({ field, message: expect.stringContaining(reason) });
    expect(fieldsOf(html), reason).toMatchObject(fields);
  }
});
