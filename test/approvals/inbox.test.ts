import { expect, test } from 'vitest';
import { DAY, setClock } from '../support/blog.ts';
import { connectOverHttp } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';
import { pageOf, startTeam } from '../support/team.ts';

const inDays = (days) => ({ publish_at: new Date(Date.now() + days * DAY).toISOString() });
const titlesAt = async ({ see }, query = '') =>
  (await see(`/admin/approvals${query}`)).match(/(?<=Publish “ )\w+/g) ?? [];

onEachDatabase((database) => {
  const start = () => startTeam({ aoki: 'writer', sato: 'editor' }, { route: ['editor', 'owner'], database });

  test('it opens on what waits for me, with what is due soon first, and has what I asked for beside it', async () => {
    const { aoki, sato, chief } = await start();
    await aoki.propose({ title: 'undated' });
    await sato.propose({ title: 'later' }, inDays(20));
    const soon = await aoki.propose({ title: 'soon' }, inDays(2));
    const passedOn = await aoki.propose({ title: 'stamped' });
    const answer = await sato.approve(passedOn);
    expect(answer.headers.get('location'), 'the next that waits for them').toContain(pageOf(soon));

    expect(await titlesAt(sato)).toEqual(['soon', 'later', 'undated']);
    expect(await titlesAt(chief)).toEqual(['stamped']);
    expect(await titlesAt(aoki)).toEqual([]);
    expect(await titlesAt(aoki, '?view=asked')).toEqual(['soon', 'undated', 'stamped']);
    expect(await chief.see('/admin'), 'the count in the menu').toContain('Approvals 1 ');
  });

  test("list_approvals gives the requests of the token's person, by state, and names a later round", async () => {
    const { aoki, sato, newToken, endpoint } = await start();
    const rejected = await aoki.propose({ title: 'one' });
    await sato.comment(rejected, { text: 'Why?' });
    await sato.reject(rejected, { note: 'No.' });
    await sato.propose({ title: 'theirs' });
    const reading = await connectOverHttp(endpoint, await newToken({ email: aoki.email, scope: 'read' }));
    const list = async (state) => (await reading.call('list_approvals', { state })).approvals;
    expect(await list()).toEqual([
      expect.objectContaining({ title: 'one', state: 'rejected', note: 'No.', open_comments: 1 }),
    ]);
    expect((await list())[0]).not.toHaveProperty('latest_approval_id');

    const { approval_id } = await aoki.app.call('publish_article', { id: 1, revision: 1 });
    expect(await list('rejected')).toMatchObject([{ latest_approval_id: approval_id }]);
    setClock(Date.now() + 8 * DAY);
    expect({ pending: await list('pending'), expired: await list('expired') }).toMatchObject({
      pending: [],
      expired: [{ approval_id }],
    });
  });

  test("a person's list has what they asked for and what they joined, in one order", async () => {
    const { aoki, sato } = await startTeam({ aoki: 'writer', sato: 'writer' }, { database });
    await sato.propose({ title: 'own' });
    const joined = await aoki.propose({ title: 'joined' });
    await aoki.propose({ title: 'theirs' });
    await sato.propose({ title: 'latest' });
    await sato.app.call('publish_article', { id: joined.article_id, revision: 1 });
    const { approvals } = await sato.app.call('list_approvals', {});
    expect(approvals.map(({ title }) => title)).toEqual(['latest', 'joined', 'own']);
  });
});

test('a long inbox and a long list come in pages, with each request once', async () => {
  const { aoki, sato } = await startTeam({ aoki: 'writer', sato: 'editor' });
  const titles = Array.from({ length: 53 }, (_, index) => `n${index}`);
  for (const title of titles) await aoki.propose({ title });
  const [, next] = /rel="next" href="([^"]+)"/.exec(await sato.browser.text('/admin/approvals'));
  expect([...(await titlesAt(sato)), ...(await titlesAt(sato, next.replaceAll('&amp;', '&')))]).toEqual(titles);

  const listed = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await aoki.app.call('list_approvals', { cursor });
    expect(JSON.stringify(page).length).toBeLessThan(10_000);
    listed.push(...page.approvals.map(({ title }) => title));
    cursor = page.next_cursor;
  }
  expect(listed).toEqual(titles.toReversed());
});
