import { describe, expect, test } from 'vitest';
import { changeRole, disableAdmin } from '../../src/accounts/people/admins.ts';
import { listApprovals } from '../../src/approvals/requests.ts';
import { OPERATOR, SCHEDULE } from '../../src/audit/actor.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { DAY, EMAIL, setClock, startBlog } from '../support/blog.ts';
import { fieldsOf } from '../support/forms.ts';
import { onEachDatabase } from '../support/needs.ts';
import { pageOf, startTeam, textOf } from '../support/team.ts';

const PEOPLE = { aoki: 'writer', sato: 'editor', kato: 'editor' };
const refusalOf = async (response) => `${(await response).status} ${textOf(await (await response).text())}`;
const stampersOf = ({ steps }) => steps.map(({ stamped_by }) => stamped_by ?? null);

onEachDatabase((database) => {
  const start = (route, more) => startTeam(PEOPLE, { route, database, ...more });

  test('the steps are stamped in order, each by another person, and the last carries the request out', async () => {
    const { aoki, sato, kato, chief, reader, read } = await start(['editor', 'aoki', 'editor']);
    const request = await kato.propose({ slug: 'hello' });
    expect(await refusalOf(aoki.approve(request)), 'out of turn').toMatch(/^403 .*for someone else to stamp/);
    await sato.approve(request, { note: '数字は確認済み' });
    expect(await refusalOf(sato.approve(request)), 'twice').toMatch(/^403 .*You have stamped this request/);
    expect((await read(request)).steps).toEqual([
      { role: 'editor', state: 'stamped', stamped_by: 'sato', stamped_at: expect.any(String), note: '数字は確認済み' },
      { people: ['aoki'], state: 'next', waiting_for: ['aoki'] },
      { role: 'editor', state: 'unstamped' },
    ]);
    expect(await aoki.see(request)).toMatch(/Stamped by sato 20.*Next: aoki.*Note from sato 数字は確認済み/);
    await aoki.approve(request);
    expect(await reader.status('/articles/hello')).toBe(404);
    await chief.approve(request);
    expect(await read(request)).toMatchObject({ state: 'approved', outcome: 'published' });
    expect(await reader.status('/articles/hello')).toBe(200);
  });

  test('someone whom a later step needs cannot use up their stamp, but can reject', async () => {
    const { aoki, chief, read } = await start(['editor', 'owner']);
    const request = await aoki.propose();
    expect(request.steps[0].waiting_for).toEqual(['kato', 'sato']);
    expect(await refusalOf(chief.approve(request))).toMatch(/^403 .*A later step needs your stamp/);
    expect(await refusalOf(aoki.reject(request))).toMatch(/^403 .*not on the route/);
    await chief.reject(request);
    expect((await read(request)).state).toBe('rejected');
  });

  test('with not_requester nobody stamps what they or their app asked for, however often it was rejected', async () => {
    const { sato, kato, reader } = await start(['editor'], { notRequester: true });
    await kato.reject(await sato.propose({ slug: 'hello' }));
    const again = await sato.app.call('publish_article', { id: 1, revision: 1 });
    expect(await refusalOf(sato.approve(again))).toMatch(/^403 .*others have to decide/);
    expect(await sato.browser.text(pageOf(again))).not.toMatch(/>(Approve|Reject)</);
    await sato.browser.post('/admin/articles/1/revisions/1/publish');
    expect(await reader.status('/articles/hello')).toBe(404);
  });

  test('with not_requester, asking for what is pending already makes one an asker too', async () => {
    const { aoki, sato } = await start(['editor'], { notRequester: true });
    const request = await aoki.propose();
    expect(await sato.app.call('publish_article', { id: 1, revision: 1 })).toMatchObject({
      approval_id: request.approval_id,
    });
    expect(await refusalOf(sato.approve(request))).toMatch(/^403 .*Also asked for by sato/);
    expect((await sato.app.call('list_approvals')).approvals).toMatchObject([{ approval_id: request.approval_id }]);
  });

  test.each([
    ['another stamp', ({ sato }, request) => sato.approve(request, { note: '法務が未確認' })],
    ['a shorter route', ({ changeRoute }) => changeRoute(['editor'])],
  ])('a stamp that was meant to pass a request on does not publish it after %s', async (_, meanwhile) => {
    const site = await start(['editor', 'editor']);
    const request = await site.aoki.propose();
    const { position } = fieldsOf(await site.kato.browser.text(pageOf(request)));
    await meanwhile(site, request);
    const html = await (await site.kato.approve(request, { position, note: '残すメモ' })).text();
    expect(html).toMatch(/changed while you were reading.*残すメモ/s);
    expect((await site.read(request)).state).toBe('pending');
    await site.kato.approve(request, { position: fieldsOf(html).position });
    expect((await site.read(request)).state).toBe('approved');
  });

  test('someone who lost their role while typing gets their note and their fix back', async () => {
    const { aoki, sato, blog } = await start();
    const request = await aoki.propose();
    await changeRole(blog, OPERATOR, sato.email, 'writer');
    expect(await refusalOf(sato.reject(request, { note: '残すメモ', title: 'Hello', body: '残す修正' }))).toMatch(
      /^403 .*was not sent.*残すメモ.*残す修正/,
    );
  });

  describe('a stamp is cleared', () => {
    async function stamped(route = ['editor', 'editor', 'owner']) {
      const site = await start(route);
      const request = await site.aoki.propose();
      await site.sato.approve(request);
      await site.kato.approve(request);
      return { ...site, request, stampers: async () => stampersOf(await site.read(request)) };
    }

    test('by a change of route, but not by saving the same route', async () => {
      const { changeRoute, stampers, chief, request } = await stamped();
      await changeRoute(['editor', 'editor', 'owner']);
      expect(await stampers()).toEqual(['sato', 'kato', null]);
      await changeRoute(['editor', 'editor']);
      expect(await stampers()).toEqual([null, null]);
      expect(await chief.see(request)).toMatch(/The stamp of sato was cleared on .* since the route changed/);
    });

    test.each([
      ['demoted', (blog, email) => changeRole(blog, OPERATOR, email, 'writer')],
      ['disabled', (blog, email) => disableAdmin(blog, OPERATOR, email)],
    ])('with those after it, when its person is %s', async (_, act) => {
      const { blog, sato, kato, stampers } = await stamped();
      await changeRole(blog, OPERATOR, kato.email, 'owner');
      expect(await stampers(), 'after a promotion').toEqual(['sato', 'kato', null]);
      await act(blog, sato.email);
      expect(await stampers()).toEqual([null, null, null]);
    });

    test('when a schedule changes what is live, since its person saw another difference', async () => {
      const { aoki, sato, kato, blog, read } = await start(['editor', 'editor']);
      const first = await aoki.propose({}, { publish_at: new Date(Date.now() + DAY).toISOString() });
      for (const person of [sato, kato]) await person.approve(first);
      await aoki.app.call('update_article', { id: 1, base_revision: 1, body: 'Other words.' });
      const second = await aoki.app.call('publish_article', { id: 1, revision: 2 });
      await sato.approve(second);
      setClock(Date.now() + 2 * DAY);
      await publishDue(blog, SCHEDULE);
      expect(stampersOf(await read(second))).toEqual([null, null]);
    });
  });

  describe("a reviewer's fix", () => {
    const fix = (person, request, body = 'Fixed words.') =>
      person.browser.post(`${pageOf(request)}/fix`, { title: 'Hello', body });

    test('at the last step starts the route again, and the app is told where', async () => {
      const { aoki, sato, chief, reader, read } = await start(['editor', 'owner']);
      const request = await aoki.propose({ slug: 'hello' }, { note: '初稿' });
      await sato.approve(request);
      await fix(chief, request);
      const ended = await read(request);
      expect(ended).toMatchObject({ state: 'superseded', reason: 'fixed', fixed_revision: 2 });
      const next = await read({ approval_id: ended.latest_approval_id });
      expect(next).toMatchObject({ state: 'pending', revision: 2, asker_note: '初稿' });
      expect(stampersOf(next)).toEqual([null, null]);
      expect(await reader.status('/articles/hello')).toBe(404);
      for (const person of [sato, chief]) await person.approve(next);
      expect(await reader.text('/articles/hello')).toContain('Fixed words.');
    });

    test("at the first step is that step's stamp", async () => {
      const { aoki, sato, read } = await start(['editor', 'owner']);
      const request = await aoki.propose();
      await fix(sato, request);
      expect(stampersOf(await read({ approval_id: (await read(request)).latest_approval_id }))).toEqual(['sato', null]);
    });

    test('under not_requester is stamped by neither its maker nor the asker, and is refused if that leaves nobody', async () => {
      const { sato, kato, chief, read } = await start(['editor'], { notRequester: true });
      const request = await sato.propose();
      await fix(kato, request);
      const next = await read({ approval_id: (await read(request)).latest_approval_id });
      expect(next.steps[0].waiting_for).toEqual(['Editor']);
      expect(await refusalOf(fix(chief, next, 'Mine.'))).toMatch(/^409 .*Reject instead.*Mine\./);
      expect(await read(next)).toMatchObject({ state: 'pending' });
      expect((await sato.app.call('get_article', { id: 1 })).revision).toBe(2);
    });
  });

  describe('by hand', () => {
    async function withLiveArticle() {
      const site = await start();
      const article = await site.published({ slug: 'hello', topics: ['サーバ'], body: 'Old words.' });
      await site.approve(await site.ask(await site.edit(article, { body: 'Live words.' })));
      await site.changeRoute(['editor', 'editor']);
      const own = async (person) => (await person.app.call('list_approvals', { state: 'pending' })).approvals;
      return { ...site, own };
    }

    test.each([
      ['publishing an old revision', 'revisions/1/publish', { live_revision: 2 }, { revision: 1, publish_at: null }],
      [
        'scheduling',
        'revisions/1/schedule',
        { live_revision: 2, zone: 'Asia/Tokyo', time: '2999-01-01T09:00' },
        { publish_at: '2999-01-01T00:00:00.000Z' },
      ],
      ['asking', 'revisions/1/ask', { note: '戻します' }, { revision: 1 }],
    ])('%s becomes a request', async (_, path, fields, expected) => {
      const { sato, own, reader, call } = await withLiveArticle();
      const response = await sato.browser.post(`/admin/articles/1/${path}`, fields);
      const [request] = await own(sato);
      expect(request).toMatchObject({ action: 'publish', ...expected });
      expect(response.headers.get('location')).toBe(`${pageOf(request)}?asked=1`);
      expect(await reader.text('/articles/hello')).toContain('Live words.');
      expect(await call('get_article', { id: 1 })).not.toHaveProperty('scheduled_at');
    });

    test("a topic's new name is one request, which follows the route", async () => {
      const { sato, kato, own, reader } = await withLiveArticle();
      await sato.browser.post('/admin/topics/rename', { from: 'サーバ', to: 'サーバー' });
      const requests = await own(sato);
      expect(requests).toMatchObject([{ action: 'publish_articles', article_count: 1 }]);
      await sato.approve(requests[0]);
      expect(await reader.text('/topics')).not.toContain('サーバー');
      await kato.approve(requests[0]);
      expect(await reader.text('/topics')).toContain('サーバー');
    });

    test("a topic's second new name takes the first one's place, and neither ends someone else's request", async () => {
      const { aoki, sato, own, read } = await withLiveArticle();
      const theirs = await aoki.propose({ slug: 'other', topics: ['サーバ'] });
      await sato.browser.post('/admin/topics/rename', { from: 'サーバ', to: 'サーバあ' });
      await sato.browser.post('/admin/topics/rename', { from: 'サーバあ', to: 'サーバー' });
      const requests = await own(sato);
      expect(requests).toHaveLength(1);
      expect((await read(requests[0])).articles).toEqual([{ id: 1, revision: 4 }]);
      expect((await read(theirs)).state).toBe('pending');
    });

    test('keeping the present name withdraws the request for a new one', async () => {
      const { aoki, blog } = await start();
      for (const name of ['青木', 'aoki']) await aoki.browser.post('/admin/account', { name });
      expect((await listApprovals(blog, aoki.person, {})).items).toMatchObject([{ reason: 'withdrawn' }]);
    });

    test('a new public name waits for the route, and only the latest does', async () => {
      const { chief, sato, kato, reader, blog } = await withLiveArticle();
      for (const name of ['First', '編集長']) await chief.browser.post('/admin/account', { name });
      const { items } = await listApprovals(blog, sato.person, { state: 'pending' });
      expect(items).toMatchObject([{ title: 'Editor → 編集長' }]);
      const request = { approval_id: items[0].id };
      expect(await sato.see(request)).toMatch(/Change a public name: Editor → 編集長/);
      await sato.approve(request);
      expect(await reader.text('/articles/hello')).not.toContain('編集長');
      await kato.approve(request);
      expect(await reader.text('/articles/hello')).toContain('編集長');
    });

    test('a writer asks to take an article down, and any one editor does it', async () => {
      const { aoki, sato, own, reader } = await withLiveArticle();
      await aoki.browser.post('/admin/articles/1/ask/unpublish', { note: '誤りがあります' });
      const [request] = await own(aoki);
      expect(await sato.see(request)).toContain('誤りがあります');
      await sato.approve(request);
      expect(await reader.status('/articles/hello')).toBe(404);
    });

    test('only the asker withdraws, and doing so twice is no failure', async () => {
      const { aoki, chief, read } = await start();
      const request = await aoki.propose();
      const path = `${pageOf(request)}/withdraw`;
      expect(await refusalOf(chief.browser.post(path))).toMatch(/^403 .*Only the person who asked/);
      for (const turn of ['first', 'second']) expect((await aoki.browser.post(path)).status, turn).toBe(303);
      expect(await read(request)).toMatchObject({ state: 'superseded', reason: 'withdrawn' });
    });
  });
});

test.each([
  ['two owners of one', ['owner', 'owner'], false, 'Each step needs a different person'],
  ['the same person twice', ['sato', 'sato'], false, 'Each step needs a different person'],
  ['everyone, without the asker', ['writer', 'writer', 'writer', 'writer'], true, 'Without the person who asks'],
  ['a stranger', ['nobody@example.org'], false, 'There is no admin "nobody@example.org"'],
  ['a misspelt role', ['editors'], false, '"editors" is not a step'],
  ['a role among emails', ['owner,sato'], false, 'is not a step'],
  ['no step', [], false, '1 to 10 steps'],
])('a route of %s is refused', async (_, steps, notRequester, reason) => {
  const { changeRoute } = await startTeam(PEOPLE);
  await expect(changeRoute(steps, notRequester)).rejects.toThrow(reason);
});

test('a route is accepted when only a particular assignment of people completes it', async () => {
  const { aoki, sato, kato, read } = await startTeam(PEOPLE, { route: ['kato,sato', 'kato'] });
  const request = await aoki.propose();
  expect(request.steps[0].waiting_for).toEqual(['sato']);
  for (const person of [sato, kato]) await person.approve(request);
  expect((await read(request)).state).toBe('approved');
});

test('a route that a change of people breaks is reported to owners, on the request and to the app', async () => {
  const { aoki, sato, chief, read } = await startTeam(PEOPLE, { route: ['editor', 'kato'] });
  const request = await aoki.propose();
  await chief.browser.post('/admin/admins/disable', { email: 'kato@example.com' });
  expect(await chief.see('/admin')).toMatch(/No request can be approved.*Nobody who is enabled can stamp step 2/);
  expect(await sato.see(request)).toContain('Nobody can complete the route');
  expect((await read(request)).message).toContain('Nobody can complete its route');
  await chief.browser.post('/admin/admins/enable', { email: 'kato@example.com' });
  expect(await chief.see('/admin')).not.toContain('No request can be approved');
});

test('a blog of one person shows nothing of routes, and publishes and renames at once', async () => {
  const { draft, ask, signIn, reader } = await startBlog();
  const request = await ask(await draft({ slug: 'hello' }));
  const admin = await signIn(EMAIL);
  for (const path of ['/admin/approvals', pageOf(request), '/admin/articles/1', '/admin/articles/1/revisions/1'])
    expect(textOf(await admin.text(path)), path).not.toMatch(/stamp|Next:|Waiting for me|Withdraw|ask for review/i);
  await admin.post('/admin/articles/1/revisions/1/publish');
  await admin.post('/admin/account', { name: '編集長' });
  expect(await reader.text('/articles/hello')).toContain('編集長');
});
