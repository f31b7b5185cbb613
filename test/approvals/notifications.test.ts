import { expect, test } from 'vitest';
import { announceNext } from '../../src/approvals/notifications/outbox.ts';
import { SCHEDULE } from '../../src/audit/actor.ts';
import { saveSite } from '../../src/blog/settings/site.ts';
import { DAY, setClock, startBlog } from '../support/blog.ts';
import { startChatApp } from '../support/chat-apps.ts';
import { onEachDatabase } from '../support/needs.ts';
import { pageOf, startTeam } from '../support/team.ts';

const PEOPLE = { aoki: 'writer', sato: 'editor', kato: 'editor' };
const withoutAddresses = ({ text }) => text.replace(/<http\S+?\|(.*?)>/, '$1');

onEachDatabase((database) => {
  test('a request, a comment, a step and a decision are each announced, naming who is next', async () => {
    const { webhook, received } = await startChatApp('googleChat');
    const { aoki, sato, kato, chief } = await startTeam(PEOPLE, { route: ['editor', 'owner'], webhook, database });
    const first = await aoki.propose({}, { note: 'private' });
    for (const text of ['private one', 'private two']) await sato.comment(first, { text });
    await expect.poll(() => received.length).toBe(2);
    await sato.reject(first, { note: 'private' });
    const second = await aoki.app.call('publish_article', { id: 1, revision: 1 });
    await kato.approve(second);
    await chief.approve(second);
    await expect
      .poll(() => received.map(withoutAddresses))
      .toEqual([
        'aoki (Claude) asks to publish Hello\nNext (step 1 of 2): kato, sato',
        'sato commented on the request to publish Hello\nNext (step 1 of 2): kato, sato',
        'sato rejected the request to publish Hello\nNext: aoki',
        'aoki (Claude) asks to publish Hello\nNext (step 1 of 2): kato, sato',
        'kato stamped the request to publish Hello\nNext (step 2 of 2): Editor',
        'Editor approved the request to publish Hello',
      ]);
  });
});

test("a withdrawal and cleared stamps are announced too, in the site's language", async () => {
  const { webhook, received } = await startChatApp('slack');
  const { aoki, sato, blog, person, changeRoute } = await startTeam(PEOPLE, { route: ['editor', 'owner'], webhook });
  await saveSite(blog, person, { language: 'ja' });
  const request = await aoki.propose({ title: '記事' });
  await sato.approve(request);
  await changeRoute(['kato', 'owner']);
  await aoki.browser.post(`${pageOf(request)}/withdraw`);
  await expect
    .poll(() => received.slice(2).map(withoutAddresses))
    .toEqual([
      '記事 の公開の依頼で、押印が取り消されました\n次の担当（2段階中1番目）：kato',
      'aoki が 記事 の公開の依頼を取り下げました',
    ]);
});

const TITLE = '<users/all> <!channel> @everyone [x](https://evil.example) {{DATE(1)}}';

test.each([
  [
    'slack',
    (body, url) =>
      expect(body).toEqual({
        text: `Editor (laptop) asks to publish <${url}|&lt;users/all&gt; &lt;!channel&gt; @\u200Beveryone [x](https://evil.example) {{DATE(1)}}>`,
        unfurl_links: false,
        unfurl_media: false,
      }),
  ],
  ['googleChat', ({ text }, url) => expect(text).toContain(`<${url}|＜users/all＞ ＜!channel＞ @\u200Beveryone`)],
  [
    'discord',
    (body, url) =>
      expect(body).toEqual({
        content: `Editor (laptop) asks to publish **\\<users/all\\> \\<!channel\\> @\u200Beveryone \\[x\\](https:\u200B//evil.example) {{DATE(1)}}**\n<${url}>`,
        allowed_mentions: { parse: [] },
      }),
  ],
  [
    'teams',
    ({ attachments: [{ content }] }, url) => {
      expect(content.body[0].inlines[1].text).toBe(TITLE.replace('{{', '{\u200B{'));
      expect(content.actions).toMatchObject([{ url }]);
    },
  ],
])('%s takes its message, in which a title stays text', async (name, check) => {
  const { webhook, received } = await startChatApp(name);
  const { draft, ask } = await startBlog({ webhook });
  const { review_url } = await ask(await draft({ title: TITLE }));
  await expect.poll(() => received.length).toBe(1);
  check(received[0], review_url);
});

test("the longest title and names stay within Discord's limit", async () => {
  const { webhook, received } = await startChatApp('discord');
  const roles = Object.fromEntries([...'abcdefg'].map((key) => [key, 'editor']));
  const names = Object.fromEntries(Object.keys(roles).map((key) => [key, '*'.repeat(100)]));
  const { a } = await startTeam(roles, { names, webhook });
  await a.propose({ title: '@*'.repeat(150) });
  await expect.poll(() => received).toMatchObject([{ content: expect.stringContaining('and 3 more') }]);
});

test('a webhook that is set later hears of what is still pending, and not of old news', async () => {
  const { blog, draft, ask, published } = await startBlog();
  await published({ title: 'Done' });
  await ask(await draft({ title: 'Waiting' }));
  setClock(Date.now() + 2 * DAY);
  const heard = [];
  for (const _turn of [1, 2, 3])
    await announceNext(blog, SCHEDULE, async ({ approval }) => void heard.push(approval.title));
  expect(heard).toEqual(['Waiting']);
});
