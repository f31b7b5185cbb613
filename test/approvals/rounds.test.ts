import { expect, test } from 'vitest';
import { SCHEDULE } from '../../src/audit/actor.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { DAY, setClock } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';
import { pageOf, startTeam, textOf } from '../support/team.ts';

onEachDatabase((database) => {
  async function start() {
    const site = await startTeam({ aoki: 'writer', sato: 'editor', kato: 'editor' }, { database });
    const { app } = site.aoki;
    async function askWith(lines, more) {
      const { revision: base_revision } = await app.call('get_article', { id: 1 });
      const { revision } = await app.call('update_article', { id: 1, base_revision, body: `${lines.join('\n')}\n` });
      return app.call('publish_article', { id: 1, revision, ...more });
    }
    async function addedFor({ browser }, request, query = '') {
      const [body = ''] = /data-field="body".*?<\/dd>/s.exec(await browser.text(pageOf(request) + query)) ?? [];
      return [...body.matchAll(/<div class="added.*?<\/div>/gs)].map(([line]) => textOf(line).trim());
    }
    return { ...site, askWith, addedFor, first: await site.aoki.propose({ body: 'one\n' }, { note: '初稿です' }) };
  }

  test('each reviewer gets what changed since they themselves last looked, and the whole difference on request', async () => {
    const { sato, kato, chief, first, askWith, addedFor } = await start();
    await sato.see(first);
    await sato.reject(first, { note: '短すぎます' });
    const second = await askWith(['one', 'two']);
    await kato.see(second);
    const third = await askWith(['one', 'two', 'three'], { note: '書き足しました' });

    expect(await addedFor(sato, third)).toEqual(['two', 'three']);
    expect(await addedFor(sato, third), 'after a reload').toEqual(['two', 'three']);
    expect(await addedFor(sato, third, '?whole=1')).toEqual(['one', 'two', 'three']);
    expect(await addedFor(kato, third)).toEqual(['three']);
    expect(await addedFor(chief, third), 'someone who is new').toEqual(['one', 'two', 'three']);
    expect(await chief.see(third)).toMatch(
      /Round 3.*書き足しました.*Earlier rounds Round 2 superseded.*Round 1 rejected.*初稿です.*Note from sato 短すぎます/,
    );
  });

  test('a page that opened by itself, or after its request had ended, is not a look', async () => {
    const { sato, kato, first, askWith, addedFor } = await start();
    await sato.see(`${pageOf(first)}?after=apr_0`);
    const second = await askWith(['one', 'two']);
    await kato.see(first);
    expect(await addedFor(sato, second)).toEqual(['one', 'two']);
    expect(await addedFor(kato, second)).toEqual(['one', 'two']);
  });

  test('a look no longer counts once another text is live', async () => {
    const { sato, blog, approve, askWith, addedFor } = await start();
    await approve(await askWith(['one', 'two']));
    await approve(await askWith(['one'], { publish_at: new Date(Date.now() + DAY).toISOString() }));
    await sato.see(await askWith(['one', 'two', 'three']));
    setClock(Date.now() + 2 * DAY);
    await publishDue(blog, SCHEDULE);
    expect(await addedFor(sato, await askWith(['one', 'two', 'three', 'four']))).toEqual(['two', 'three', 'four']);
  });

  test('a private note that becomes public shows as new since the last look', async () => {
    const { sato, askWith, addedFor } = await start();
    await sato.see(await askWith(['one', '<!--', 'secret', '-->']));
    expect(await addedFor(sato, await askWith(['one', 'secret']))).toEqual(['secret']);
  });

  test('an approval ends the review, and the next request starts a new one', async () => {
    const { sato, first, askWith, read } = await start();
    await sato.comment(first, { text: '次回は図を' });
    await sato.approve(first);
    const next = await askWith(['one', 'two']);
    expect(await sato.see(next)).not.toMatch(/Round|次回は図を/);
    expect(await read(first)).not.toHaveProperty('latest_approval_id');
  });

  test('a round with a time to publish supersedes one without, and shows the notes of its stamps', async () => {
    const { aoki, sato, kato, first, read, changeRoute } = await start();
    await changeRoute(['editor', 'editor']);
    await sato.approve(first, { note: '3行目は法務の確認が必要' });
    const later = await aoki.app.call('publish_article', { id: 1, revision: 1, publish_at: '2999-01-01T00:00:00Z' });
    expect((await kato.approve(first)).status).toBe(409);
    expect(await read(first)).toMatchObject({
      state: 'superseded',
      reason: 'asked_again',
      latest_approval_id: later.approval_id,
    });
    expect(await kato.see(later)).toMatch(/Earlier rounds.*Note from sato 3行目は法務の確認が必要/);
  });

  test('on a route of one step both rounds stay, and the earlier warns of the later', async () => {
    const { aoki, sato, first } = await start();
    await aoki.app.call('publish_article', { id: 1, revision: 1, publish_at: '2999-01-01T00:00:00Z' });
    expect(await sato.see(first)).toMatch(/pending.*asked for again since, perhaps for another time/);
  });

  test('a round that is still pending when another is approved can still come back', async () => {
    const { aoki, sato, read } = await start();
    await aoki.app.call('update_article', { id: 1, base_revision: 1, body: 'two' });
    const later = await aoki.app.call('publish_article', { id: 1, revision: 2, publish_at: '2999-02-01T00:00:00Z' });
    const sooner = await aoki.app.call('publish_article', { id: 1, revision: 2 });
    await sato.approve(later);
    await sato.reject(sooner);
    expect(await read(sooner)).toMatchObject({ came_back: true, message: expect.stringContaining('Read the note') });
  });

  test('what came back waits for its asker, until a person publishes that text or a newer one', async () => {
    const { aoki, sato, askWith, read } = await start();
    const rejected = await askWith(['one', 'two']);
    await sato.reject(rejected);
    await sato.browser.post('/admin/articles/1/revisions/1/publish');
    expect(await read(rejected), 'after an older text').toMatchObject({ came_back: true });
    expect(await aoki.see('/admin/approvals')).toMatch(/Approvals 1 .*Came back to you Publish/);

    await aoki.app.call('update_article', { id: 1, base_revision: 2, body: 'three' });
    await sato.browser.post('/admin/articles/1/revisions/3/publish', { live_revision: 1 });
    expect(await read(rejected)).not.toHaveProperty('came_back');
    expect((await read(rejected)).message).toContain('nothing more to do');
    expect(await aoki.see('/admin/approvals')).not.toContain('Came back');
    expect(await aoki.see('/admin/articles/1')).not.toContain('From the reviewers');
    expect(await sato.see(await askWith(['four']))).not.toContain('Round');
  });

  test('asking again with another note keeps the request, and adds the note as one comment', async () => {
    const { aoki, first, read } = await start();
    for (const note of ['初稿です', '急ぎです', '急ぎです'])
      await aoki.app.call('publish_article', { id: 1, revision: 1, note });
    expect(await read(first)).toMatchObject({
      state: 'pending',
      asker_note: '初稿です',
      comments: [{ text: '急ぎです', by_app: 'Claude' }],
    });
  });
});

test('a pending request has come back only while a comment waits for an answer', async () => {
  const { aoki, sato, read } = await startTeam({ aoki: 'writer', sato: 'editor' });
  const request = await aoki.propose();
  await sato.comment(request, { text: 'なぜ?' });
  const { came_back, comments } = await read(request);
  expect(came_back).toBe(true);
  await aoki.app.call('reply_to_comment', { comment_id: comments[0].id, text: '仕様です' });
  expect(await read(request)).not.toHaveProperty('came_back');
  expect((await read(request)).message).not.toContain('Answer');
  await sato.browser.post(`/admin/approvals/${request.approval_id}/comments/${comments[0].id}/reply`, {
    text: '出典は?',
  });
  expect(await read(request)).toMatchObject({ came_back: true, open_comments: 1 });
});
