import { expect, test } from 'vitest';
import { decide } from '../../../src/approvals/decisions.ts';
import { SCHEDULE } from '../../../src/audit/actor.ts';
import { publishDue } from '../../../src/blog/publishing/schedule.ts';
import { DAY, setClock, startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

onEachDatabase((database) => {
  const start = () => startBlog({ database });

  test('asking twice gives one approval, and approving carries it out once', async () => {
    const { draft, ask, approve, reader, origin, refusal } = await start();
    const article = await draft();
    const [approval, again] = await Promise.all([ask(article), ask(article)]);
    expect(again).toEqual(approval);
    expect(approval).toMatchObject({
      state: 'pending',
      note: null,
      review_url: `${origin}/admin/approvals/${approval.approval_id}`,
    });
    expect(await reader.status(article.url)).toBe(404);

    const outcomes = await Promise.allSettled([approve(approval), approve(approval)]);
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    expect(await reader.text(article.url)).toContain('First words.');
    expect(await refusal('publish_article', { id: 1, revision: 1 })).toContain('already live');
  });

  test('a change to any field after the request supersedes it', async () => {
    const { draft, ask, edit, approve, stateOf, reader } = await start();
    let article = await draft();
    for (const fields of [{ body: 'unseen' }, { topics: ['unseen'] }, { slug: 'unseen' }, { summary: 'unseen' }]) {
      const approval = await ask(article);
      article = await edit(article, fields);
      expect(await stateOf(approval)).toBe('superseded');
      await expect(approve(approval)).rejects.toThrow('already superseded');
    }
    expect(await reader.text('/')).not.toContain('Hello');
  });

  test('another time is another approval, and the first still asks for its own', async () => {
    const { draft, ask, approve, call } = await start();
    const article = await draft();
    const first = await ask(article, '2999-01-05T09:00:00+09:00');
    expect((await ask(article, '2999-01-05T00:00Z')).approval_id).toBe(first.approval_id);
    expect((await ask(article)).approval_id).not.toBe(first.approval_id);
    await approve(first);
    expect(await call('get_article', { id: 1 })).toMatchObject({
      status: 'scheduled',
      scheduled_at: '2999-01-05T00:00:00.000Z',
    });
  });

  test('moving the live revision supersedes what else was pending, and the old slug redirects', async () => {
    const { published, edit, ask, approve, call, stateOf, reader } = await start();
    const second = await edit(await published(), { slug: 'renamed' });
    const unpublish = await call('unpublish_article', { id: 1 });
    await approve(await ask(second));
    expect(await stateOf(unpublish)).toBe('superseded');
    const response = await reader.request('/articles/hello');
    expect([response.status, response.headers.get('location')]).toEqual([301, '/articles/renamed']);
  });

  test('an approval expires after 7 days', async () => {
    const { draft, ask, approve, stateOf, edit } = await start();
    setClock(Date.now());
    const article = await draft();
    const approval = await ask(article);
    setClock(Date.now() + 7 * DAY - 1);
    expect(await stateOf(approval)).toBe('pending');
    setClock(Date.now() + 1);
    await expect(approve(approval)).rejects.toThrow('already expired');
    expect((await ask(article)).approval_id).not.toBe(approval.approval_id);
    await edit(article, { body: 'later' });
    expect(await stateOf(approval)).toBe('expired');
  });

  test("get_approval waits for the decision, and brings the reviewer's note", async () => {
    const { draft, ask, call, refusal, blog, person } = await start();
    const { approval_id } = await ask(await draft());
    const waiting = call('get_approval', { approval_id, wait_seconds: 50 });
    expect((await call('get_approval', { approval_id, wait_seconds: 0.3 })).state).toBe('pending');
    await decide(blog, person, { id: approval_id, state: 'rejected', note: '出典を足して' });
    expect(await waiting).toMatchObject({ state: 'rejected', note: '出典を足して' });
    expect(await refusal('get_approval', { approval_id, wait_seconds: 51 })).toContain('50');
    expect(await refusal('get_approval', { approval_id: `${approval_id}\0` })).toContain('no approval');
  });

  test('a slug clash is a warning on a draft, and a refusal on going live', async () => {
    const { draft, ask, approve, edit, refusal, stateOf, reader } = await start();
    const [first, second] = [await draft({ slug: 'same' }), await draft({ slug: 'same', body: 'Rival.' })];
    const approvals = [await ask(first), await ask(second)];
    await approve(approvals[0]);
    await expect(approve(approvals[1])).rejects.toThrow('belongs to article 1');
    expect(await stateOf(approvals[1])).toBe('pending');
    expect((await edit(second, { title: 'Two' })).warnings).toEqual([expect.stringContaining('belongs to article 1')]);
    expect(await refusal('publish_article', { id: 2, revision: 2 })).toContain('belongs to article 1');
    expect(await reader.text('/articles/same')).toContain('First words.');

    await approve(await ask(await edit(first, { slug: 'moved' })));
    expect((await draft({ slug: 'same' })).warnings).toEqual([expect.stringContaining('redirects to article 1')]);
  });

  test('unpublishing and deleting wait for a person, and the trash takes no writes', async () => {
    const { published, call, refusal, approve, reader, ask, stateOf } = await start();
    const article = await published();
    const unpublish = await call('unpublish_article', { id: 1 });
    expect(await reader.status(article.url)).toBe(200);
    await approve(unpublish);
    expect(await reader.status(article.url)).toBe(404);
    expect(await refusal('unpublish_article', { id: 1 })).toContain('is a draft');

    expect(await refusal('delete_article', { id: 1, confirm_title: 'hello' })).toContain('not the exact title');
    const publish = await ask(article);
    await approve(await call('delete_article', { id: 1, confirm_title: 'Hello' }));
    expect(await stateOf(publish)).toBe('superseded');
    expect(await call('get_article', { id: 1 })).toMatchObject({ status: 'trashed', body: 'First words.' });
    expect(await refusal('update_article', { id: 1, base_revision: 1, body: 'x' })).toContain('in the trash');
    expect(await refusal('publish_article', { id: 1, revision: 1 })).toContain('in the trash');
  });

  test('a schedule goes live on time, as approved, and holds its slug until then', async () => {
    const { draft, ask, approve, edit, reader, blog } = await start();
    setClock('2027-01-01T00:00:00Z');
    const article = await draft();
    await approve(await ask(article, '2027-01-05T09:00:00+09:00'));
    await edit(article, { body: 'Unseen.' });
    expect((await draft({ slug: 'hello' })).warnings[0]).toContain('belongs to article 1');

    setClock('2027-01-04T23:59:59.999Z');
    await publishDue(blog, SCHEDULE);
    expect(await reader.status(article.url)).toBe(404);
    setClock('2027-01-05T00:00:00Z');
    await expect.poll(() => reader.text(article.url)).toContain('First words.');
  });

  test('a schedule that passed while the server was down is live on the first request, under its own date', async () => {
    const { draft, ask, approve, reader, restart } = await start();
    setClock('2027-01-01T00:00:00Z');
    const article = await draft();
    await approve(await ask(article, '2027-01-05T09:00:00+09:00'));
    await restart(() => setClock('2027-01-09T00:00:00Z'));
    expect(await reader.text(article.url)).toContain('datetime="2027-01-05T00:00:00.000Z"');
  });

  test('an older schedule never undoes a later publish, and a late approval publishes at once', async () => {
    const { draft, ask, approve, edit, call, blog } = await start();
    setClock('2027-01-01T00:00:00Z');
    const article = await draft();
    await approve(await ask(article, '2027-01-05T00:00:00Z'));
    const late = await ask(await edit(article, { body: 'two' }), '2027-01-02T00:00:00Z');
    setClock('2027-01-03T00:00:00Z');
    await approve(late);
    setClock('2027-01-06T00:00:00Z');
    await publishDue(blog, SCHEDULE);
    expect((await call('get_article', { id: 1 })).live_revision).toBe(2);
  });
});

test.each([
  ['2999-01-05T09:00:00', 'with its offset'],
  ['2999-02-30T09:00:00Z', 'real date'],
  ['tomorrow', 'with its offset'],
  ['2001-01-01T00:00:00Z', 'must be in the future'],
  ['9999-12-31T23:59:00-09:00', 'before the year 10000'],
])('publish_at %s is refused', async (publish_at, reason) => {
  const { draft, refusal } = await startBlog();
  await draft();
  expect(await refusal('publish_article', { id: 1, revision: 1, publish_at })).toContain(reason);
});
