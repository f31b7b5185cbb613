import { expect, test } from 'vitest';
import { decide } from '../../../src/approvals/decisions.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { startTeam } from '../../support/team.ts';

const IDS = [1, 2, 3];

/** Three live articles, each with a revision 2 that says "new". */
async function start(options = {}) {
  const { route, notRequester, ...others } = options;
  const site = await startTeam({ aoki: 'writer', sato: 'editor', kato: 'editor' }, others);
  for (const id of IDS) await site.edit(await site.published({ slug: `a${id}`, body: 'old' }), { body: 'new' });
  if (route) await site.changeRoute(route, notRequester);
  return {
    ...site,
    askAll: (ids = IDS, revision = 2) =>
      site.aoki.app.call('publish_articles', { articles: ids.map((id) => ({ id, revision, count: 1 })) }),
    live: () => Promise.all(IDS.map(async (id) => (await site.call('get_article', { id })).live_revision)),
    stamp: ({ person }, { approval_id }, fix) => decide(site.blog, person, { id: approval_id, state: 'approved', fix }),
  };
}

onEachDatabase((database) => {
  test('many articles are one request, and go live together', async () => {
    const { askAll, live, sato, read, call, aoki } = await start({ database });
    const request = await askAll();
    expect(request).toMatchObject({ state: 'pending', action: 'publish_articles', article_count: 3 });
    expect((await askAll([3, 1, 2, 2])).approval_id).toBe(request.approval_id);
    expect((await aoki.app.call('list_approvals')).approvals).toMatchObject([{ title: 'Hello (+2)' }]);
    expect((await call('get_article', { id: 2 })).approval).toMatchObject({
      approval_id: request.approval_id,
      revision: 2,
    });
    expect(await live()).toEqual([1, 1, 1]);
    await sato.approve(request);
    expect(await live()).toEqual([2, 2, 2]);
    expect(await read(request)).toMatchObject({ state: 'approved', outcome: 'published' });
  });

  test.each([
    ['trashed', ({ chief }) => chief.browser.post('/admin/trash/3'), 'in the trash'],
    ['unpublished', ({ chief }) => chief.browser.post('/admin/articles/3/unpublish'), 'would bring it back'],
    [
      'published anew',
      async ({ approve, ask, edit }) => approve(await ask(await edit({ id: 3, revision: 2 }, { body: 'newer' }))),
      'would undo that',
    ],
  ])('none goes live while one that was %s is not left out', async (_, happen, reason) => {
    const site = await start({ database });
    const { askAll, live, sato, stamp, read } = site;
    const request = await askAll();
    await happen(site);
    const third = (await live())[2];
    await expect(stamp(sato, request)).rejects.toThrow(reason);
    expect(await live()).toEqual([1, 1, third]);
    await stamp(sato, request, [3]);
    expect(await live()).toEqual([2, 2, third]);
    expect(await read(request)).toMatchObject({ state: 'approved', left_out: [3] });
  });
});

test('what can’t go live together is refused when it is asked for', async () => {
  const { refusal, draft, edit } = await start();
  const ask = (...pairs) =>
    refusal('publish_articles', { articles: pairs.map(([id, revision]) => ({ id, revision })) });
  await draft({ slug: 'same' });
  await draft({ slug: 'same' });
  await edit({ id: 1, revision: 2 }, { body: 'newer' });
  expect(await ask([4, 1], [5, 1])).toContain('Article 5: The slug "same" belongs to article 4');
  expect(await ask([1, 2], [1, 3])).toContain('named twice');
  expect(await ask([1, 1], [2, 1])).toContain('already');
  expect(await ask([1, 9])).toContain('no revision 9');
  expect(await ask([9, 1])).toContain('no article 9');
});

test('more work on one article neither ends the request nor goes live with it', async () => {
  const { askAll, edit, sato, live } = await start();
  const request = await askAll();
  await edit({ id: 1, revision: 2 }, { body: 'unfinished' });
  await sato.approve(request);
  expect(await live()).toEqual([2, 2, 2]);
});

test('a change to what is live clears the stamps', async () => {
  const { askAll, sato, chief, read } = await start({ route: ['editor', 'editor'] });
  const request = await askAll();
  await sato.approve(request);
  const stamped = (await read(request)).steps;
  await chief.browser.post('/admin/articles/3/unpublish');
  expect((await read(request)).steps).toEqual(request.steps);
  expect(stamped).not.toEqual(request.steps);
});

test('leaving out starts a longer route again, and does not make the reviewer an asker', async () => {
  const { askAll, sato, kato, stamp, read, live } = await start({ route: ['sato', 'kato'], notRequester: true });
  const first = await askAll();
  await stamp(sato, first);
  await stamp(kato, first, [2]);
  expect(await live()).toEqual([1, 1, 1]);
  const second = { approval_id: (await read(first)).latest_approval_id };
  await stamp(sato, second);
  await stamp(kato, second);
  expect(await live()).toEqual([2, 1, 2]);
});

test('with one step, leaving out needs no second person, and one article has to stay', async () => {
  const { askAll, sato, stamp, live } = await start({ route: ['editor'], notRequester: true });
  const request = await askAll();
  await expect(stamp(sato, request, IDS)).rejects.toThrow('Every article is left out');
  await stamp(sato, request, [1]);
  expect(await live()).toEqual([1, 2, 2]);
});

test('asking again after a rejection is the next round, with its comments', async () => {
  const { askAll, sato, read, aoki } = await start();
  const first = await askAll();
  await sato.comment(first, { text: '3つ目は要りません' });
  await sato.reject(first);
  const [comment] = (await read(first)).comments;
  await aoki.app.call('reply_to_comment', { comment_id: comment.id, text: '外します' });
  const second = await askAll([1, 2]);
  expect(await read(first)).toMatchObject({ latest_approval_id: second.approval_id });
  expect((await read(second)).comments).toMatchObject([{ replies: [{ text: '外します' }] }]);
});

test('the editor of an article that was left out shows the note until it is saved again', async () => {
  const { askAll, sato, aoki, edit } = await start();
  await sato.approve(await askAll(), { leave_out: 3, note: '3つ目は引用です' });
  expect(await aoki.see('/admin/articles/3')).toContain('3つ目は引用です');
  expect(await aoki.see('/admin/articles/2')).not.toContain('3つ目は引用です');
  await edit({ id: 3, revision: 2 }, { body: 'old' });
  expect(await aoki.see('/admin/articles/3')).not.toContain('3つ目は引用です');
});

test('a request takes the place of an earlier one only if it includes all of it', async () => {
  const { aoki, read } = await start();
  const fix = async (old_text, new_text) => {
    const { articles } = await aoki.app.call('replace_text', { old_text, new_text, on: 'live' });
    return aoki.app.call('publish_articles', { articles });
  };
  for (const id of IDS)
    await aoki.browser.post(`/admin/articles/${id}/live`, { base_revision: 1, title: 'Hi', body: 'old' });
  const byHand = await aoki.app.call('publish_articles', { articles: IDS.map((id) => ({ id, revision: 3 })) });
  const [first, second] = [await fix('old', 'older'), await fix('Hello', 'Howdy')];
  expect((await read(byHand)).state).toBe('pending');
  expect(await read(first)).toMatchObject({ reason: 'asked_again', latest_approval_id: second.approval_id });
});

test('approving leaves requests for newer work, and to unpublish, pending', async () => {
  const { askAll, edit, ask, call, sato, read } = await start();
  const request = await askAll();
  const others = [
    await ask(await edit({ id: 1, revision: 2 }, { body: 'newer' })),
    await call('unpublish_article', { id: 2 }),
  ];
  await sato.approve(request);
  for (const other of others) expect((await read(other)).state).toBe('pending');
});

test('a draft that was published and taken down meanwhile has to be left out', async () => {
  const { askAll, draft, ask, approve, chief, sato, stamp } = await start();
  const fourth = await draft({ slug: 'fourth' });
  const request = await askAll([4], 1);
  await approve(await ask(fourth));
  await chief.browser.post('/admin/articles/4/unpublish');
  await expect(stamp(sato, request)).rejects.toThrow('would bring it back');
});
