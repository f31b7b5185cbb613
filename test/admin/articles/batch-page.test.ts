import { expect, test } from 'vitest';
import { announceNext } from '../../../src/approvals/notifications/outbox.ts';
import { chatMessageOf } from '../../../src/approvals/notifications/wording.ts';
import { SCHEDULE } from '../../../src/audit/actor.ts';
import { renameTopic } from '../../../src/blog/articles/topic-renaming.ts';
import { DAY } from '../../support/blog.ts';
import { pageOf, startTeam, textOf } from '../../support/team.ts';

const OLD =
  'サーバを[サーバの手引き](https://old.example/)で立てる。a\u200Bb\n\n![サーバ](https://old.example/a.png)\n\n<!-- メモ -->\n\n[x](/gone)\n';

/** Three live articles that have every kind of old concern. */
async function start(route) {
  const site = await startTeam({ aoki: 'writer', sato: 'editor', kato: 'editor' });
  for (const id of [1, 2, 3])
    await site.published({ title: `記事${id}`, slug: `a${id}`, body: OLD, topics: ['golang'] });
  if (route) await site.changeRoute(route);
  const { call } = site.aoki.app;
  const html = (request) => site.sato.browser.text(pageOf(request));
  return {
    ...site,
    html,
    rename: async () => (await call('replace_text', { old_text: 'サーバ', new_text: 'サーバー', on: 'live' })).articles,
    askAll: (articles) => call('publish_articles', { articles }),
    section: async (request, id) =>
      textOf((await html(request)).split(/<section id=/).find((part) => part.startsWith(`"${id}"`)) ?? ''),
    ticked: async (request) => tickedIn(await html(request)),
    live: () => Promise.all([1, 2, 3].map(async (id) => (await site.call('get_article', { id })).live_revision)),
  };
}

const tickedIn = (html) =>
  [...html.matchAll(/name="leave_out" value="(\d+)"[^>]* checked/g)].map(([, id]) => Number(id));
const seenIn = (html) => /name="seen" value="(\w+)"/.exec(html)[1];
const leaving = (...ids) => ids.map((id) => ['leave_out', id]);
const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();

test('a renaming is one line, and nothing that was public already is raised again', async () => {
  const { rename, askAll, sato } = await start();
  const text = await sato.see(await askAll(await rename()));
  expect(text).toContain('サーバ → サーバー , 9 times in 3 articles');
  expect(text).toContain('Live at once: 3 articles');
  expect(text).toContain('Nothing else that readers get.');
  expect(text).not.toContain('Worth a look');
});

test.each([
  ['a link', { body: `${OLD}\n[ここ](https://new.example/)\n` }, 'New links to other sites 1 new.example'],
  [
    'a link’s address',
    { body: OLD.replace('old.example/)', 'new.example/)') },
    'New links to other sites 1 new.example',
  ],
  ['an image', { body: `${OLD}\n![](https://new.example/b.png)\n` }, 'Images on other hosts 1 new.example'],
  ['a cover', { cover_image: 'https://new.example/c.png' }, 'Images on other hosts 1 new.example'],
  ['a private note', { body: `${OLD}\n<!-- 新しい -->\n` }, 'readers do not get 1'],
  ['an invisible character', { body: `${OLD}\nc\u202Ed\n` }, 'Invisible characters 1 U+202E'],
  ['a credential', { summary: `ringi_${'a'.repeat(43)}` }, 'Looks like a credential 1'],
  ['hidden text', { body: `${OLD}\n[^unused]: 隠す\n` }, 'unused footnotes 1'],
  ['a dead link', { body: `${OLD}\n[y](/missing)\n` }, '"/missing"'],
  ['a slug', { slug: 'moved' }, 'Slug a2 moved'],
])('%s that is new in one article stands above the groups', async (_, fields, expected) => {
  const { rename, askAll, section, aoki } = await start();
  const articles = await rename();
  const body = fields.body?.replaceAll('サーバ', 'サーバー');
  articles[articles.findIndex(({ id }) => id === 2)] = await aoki.app.call('update_article', {
    id: 2,
    base_revision: 2,
    ...fields,
    body,
  });
  const toRead = await section(await askAll(articles), 'To-read');
  expect(toRead).toContain('To read one by one: 1 article');
  expect(toRead).toContain(expected);
});

test('a first publication is shown whole, and each schedule is told', async () => {
  const { askAll, section, sato, draft, edit, approve, ask, rename, html } = await start();
  await approve(await ask(await edit({ id: 1, revision: 1 }, { body: '予約したサーバ' }), inDays(1)));
  await approve(await ask(await edit({ id: 2, revision: 1 }, { body: '予約した文' }), inDays(1)));
  await approve(await ask(await edit({ id: 3, revision: 1 }, { body: '予約した文' }), inDays(1)));
  const fixes = (await rename()).filter(({ id }) => id !== 3);
  const third = await edit(
    { id: 3, revision: (await sato.app.call('get_article', { id: 3 })).revision },
    { body: '次' },
  );
  await edit(third, { body: 'その次' });
  const request = await askAll([...fixes, third, await draft({ slug: 'fresh', body: '新しいサーバー $x$' })]);

  const text = await sato.see(request);
  expect(text).toContain('Live at once: 4 articles Of those, new to readers: 1 article');
  expect(text).toContain('with a schedule that ends: 1 article Scheduled text replaced, keeping its time: 1 article');
  expect(text).toContain('7 times in 2 articles');
  expect(await section(request, 'Articles')).toContain('replaces the scheduled revision, 2');
  const toRead = await section(request, 'To-read');
  expect(toRead).toMatch(/記事2.*will then replace this text.*記事3.*not the newest.*ends that schedule/);
  expect(toRead).toMatch(/articles\/fresh \. Author: Editor.*Preview of revision 1.*新しいサーバー/);
  expect(await html(request)).toMatch(/math[^"]*\.css/);
});

test('a topic’s new name is one line', async () => {
  const { blog, sato, section } = await start();
  const request = { approval_id: (await renameTopic(blog, sato.person, 'golang', 'Go')).id };
  expect(await section(request, 'Repeated')).toContain('Topics: golang → Go , 3 articles');
  expect(await section(request, 'To-read')).toBe('');
});

test('an article that can’t go live comes ticked, and a refusal keeps the ticks and the note', async () => {
  const { rename, askAll, sato, chief, html, ticked, section } = await start();
  const request = await askAll(await rename());
  const seen = seenIn(await html(request));
  await chief.browser.post('/admin/trash/3');
  expect(await ticked(request)).toEqual([3]);
  expect(await section(request, 'To-read')).toContain('It is in the trash.');

  const stale = await sato.approve(request, [['seen', seen], ['note', '確認済み'], ...leaving(1, 3)]);
  const refused = await stale.text();
  expect([stale.status, tickedIn(refused).sort()]).toEqual([409, [1, 3]]);
  expect(refused).toContain('確認済み</textarea>');
  expect(await (await sato.approve(request, leaving(1, 2, 3))).text()).toContain('Every article is left out');

  await chief.browser.post('/admin/trash/empty', { id: 3 });
  expect(await section(request, 'To-read')).toContain('Article 3 Revision 2 It has been erased.');
  await sato.approve(request, [['seen', seenIn(await html(request))], ...leaving(1, 3)]);
  expect(await section(request, 'Left-out')).toMatch(/2 articles 記事1 .*Readers have revision 1\..*has been erased/);
  expect(await section(request, 'Articles')).toContain('Approved: 1 article 記事2 Revision 2 is live.');
  for (const path of ['', '/approvals?view=all', '/audit', '/articles/1'])
    expect(await chief.browser.status(`/admin${path}`), path).toBe(200);
});

test('whoever is asked for an article again hears that it was left out or rejected', async () => {
  const { rename, askAll, sato, section, aoki, draft } = await start();
  const articles = await rename();
  await sato.approve(await askAll(articles), [['note', '引用なので'], ...leaving(2)]);
  const again = await askAll(articles);
  expect(await section(again, 'To-read')).toMatch(/1 article .*記事2.*left this article out.*引用なので/);
  expect(await sato.see(again)).toContain('Done already: 2 articles');

  await sato.reject(again, { note: 'やはり不要' });
  expect(await sato.see(await aoki.app.call('publish_article', { id: 2, revision: 2 }))).toContain('やはり不要');
  const others = [await draft(), await draft({ slug: 'b' }), await draft({ slug: 'c' })];
  const wider = await askAll([{ id: 2, revision: 2 }, ...others]);
  expect(await sato.see(wider)).toMatch(/rejected a request for some of these very revisions.*やはり不要/);
});

test('on a longer route, leaving out is told before and after, and never as a fix', async () => {
  const { rename, askAll, sato, kato, aoki, read, live, blog } = await start(['sato', 'kato']);
  const first = await askAll(await rename());
  expect(await sato.see(first)).toContain('the rest start the route again');
  expect(await aoki.browser.text(pageOf(first))).not.toContain('name="leave_out"');
  await aoki.comment(first, { text: '表記統一です' });
  await sato.approve(first, leaving(2));
  const second = { approval_id: (await read(first)).latest_approval_id };
  const [ended, next] = [await kato.see(first), await kato.see(second)];
  expect(ended).toMatch(/narrowed.*left articles out.*Left out: 1 article 記事2/);
  expect(next).toMatch(/Left out earlier by sato \S+ : 記事2.*6 times in 2 articles.*表記統一です/);

  const messages = [];
  const send = async (announcement) => void messages.push(chatMessageOf(announcement, blog.kinds, '', 'en').before);
  for (let count = 0; count < 12; count++) await announceNext(blog, SCHEDULE, send);
  expect(messages).toContain('sato left some out, so the request to batch-publish ');
  expect([ended, next, ...messages].join()).not.toMatch(/a fix|fixed/);
  await kato.approve(second);
  expect(await live()).toEqual([2, 1, 2]);
});

test('style findings on the changed lines are folded away', async () => {
  const { askAll, edit, html } = await start();
  const request = await askAll([await edit({ id: 1, revision: 1 }, { body: `${OLD}\nこれはｱｲｳです。\n` })]);
  expect(await html(request)).toMatch(/<details id="Style" class="card">.*1 article.*アイウ/s);
});
