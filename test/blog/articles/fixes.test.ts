import { describe, expect, test } from 'vitest';
import { SCHEDULE } from '../../../src/audit/actor.ts';
import { carryFix } from '../../../src/blog/articles/text/carry-fix.ts';
import { publishDue } from '../../../src/blog/publishing/schedule.ts';
import { DAY, setClock } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { pageOf, startTeam } from '../../support/team.ts';

const LIVE = '設定を確人します。\n\n二つ目の段落。\n';
const TYPO = [{ old_text: '確人', new_text: '確認' }];
const OTHER = [{ old_text: '二つ目', new_text: '2つ目' }];

/** Revision 1 is live, and revision 2 is unfinished. */
async function start(options) {
  const site = await startTeam({ aoki: 'writer', sato: 'editor' }, options);
  await site.published({ body: LIVE });
  await site.aoki.app.call('update_article', { id: 1, base_revision: 1, body: `${LIVE}\n書きかけ\n` });
  return {
    ...site,
    fix: (base_revision, edits, app = site) => app.call('update_article', { id: 1, base_revision, on: 'live', edits }),
    bodyOf: async (revision) => (await site.call('get_article', { id: 1, revision })).body,
    page: () => site.reader.text('/articles/hello.md'),
  };
}

onEachDatabase((database) => {
  test('a fix is the live text with the change, and the unfinished work stays the newest and has it too', async () => {
    const { fix, bodyOf, page, ask, approve, call } = await start({ database });
    const fixed = await fix(1, TYPO);
    expect(fixed).toMatchObject({ revision: 3, newest_revision: 4, live_revision: 1, warnings: [] });
    expect(await bodyOf(3)).toBe(LIVE.replace('確人', '確認'));
    expect(await bodyOf()).toBe(`${LIVE.replace('確人', '確認')}\n書きかけ\n`);
    expect(await page()).toContain('確人');

    const request = await ask(fixed);
    expect((await call('get_article', { id: 1 })).approval).toMatchObject({ approval_id: request.approval_id });
    await approve(request);
    expect(await page()).toContain('確認');
    expect(await page()).not.toContain('書きかけ');
  });

  test('a second fix builds on the same app’s first, and never on a rejected one or someone else’s', async () => {
    const { fix, bodyOf, aoki, ask, sato } = await start({ database });
    await fix(2, TYPO);
    const theirs = await fix(4, OTHER, aoki.app);
    expect(await bodyOf(theirs.revision)).toBe(LIVE.replace('二つ目', '2つ目'));
    const second = await fix(6, OTHER);
    expect(await bodyOf(second.revision)).toBe(LIVE.replace('二つ目', '2つ目').replace('確人', '確認'));
    expect(second.warnings).toEqual([expect.stringContaining('includes the earlier fix in revision 3')]);

    await sato.reject(await ask(second));
    expect(await bodyOf((await fix(8, TYPO)).revision)).toBe(LIVE.replace('確人', '確認'));
  });
});

test('the unfinished text can’t be sent as the fix, and a draft has no live text', async () => {
  const { refusal, draft, bodyOf } = await start();
  const whole = { id: 1, base_revision: 2, on: 'live', body: await bodyOf(2) };
  expect(await refusal('update_article', whole)).toContain('Read revision 1');
  await draft({ slug: 'other' });
  expect(await refusal('update_article', { ...whole, id: 2, base_revision: 1 })).toContain('is a draft');
});

test('an app that names the live revision keeps its earlier fix, unless it changes those words again', async () => {
  const { fix, bodyOf } = await start();
  await fix(1, TYPO);
  expect(await fix(1, TYPO), 'the same call again').toMatchObject({ revision: 3, newest_revision: 4 });
  expect(await bodyOf((await fix(1, OTHER)).revision)).toMatch(/確認.*2つ目/s);
  const redone = await fix(1, [{ old_text: '確人', new_text: '検証' }]);
  expect(await bodyOf(redone.revision)).toMatch(/検証.*二つ目/s);
  expect(redone.warnings).toContainEqual(expect.stringContaining('has nothing of that fix'));
});

test.each(['first', 'second'])(
  'two fixes, one on the other, both go live when the %s is approved first',
  async (which) => {
    const { fix, ask, approve, call, page, read } = await start();
    const first = await call('publish_articles', { articles: [await fix(1, TYPO)] });
    const second = await ask(await fix(1, OTHER));
    for (const request of which === 'first' ? [first, second] : [second, first]) await approve(request);
    expect(await page()).toMatch(/確認.*2つ目/s);
    expect((await read(first)).state).toBe('approved');
  },
);

test('a fix and the unfinished work have reviews of their own', async () => {
  const { fix, ask, aoki, sato, chief, read, changeRoute, page } = await start();
  await changeRoute(['editor', 'editor']);
  const rewrite = await aoki.app.call('publish_article', { id: 1, revision: 2 });
  await sato.comment(rewrite, { text: '結論を先に' });
  const typo = await ask(await fix(1, TYPO));
  expect(await read(typo)).toMatchObject({ comments: [] });
  expect(await sato.see(typo)).toContain('It leaves out the unfinished work in revision 4');
  await sato.approve(typo);
  await chief.approve(typo);
  expect((await read(rewrite)).state).toBe('pending');

  expect(await sato.see(rewrite)).toContain('Review revision 4 instead');
  await sato.browser.post(`${pageOf(rewrite)}/amend`, { follow: 4 });
  const next = await read({ approval_id: (await read(rewrite)).latest_approval_id });
  expect(next).toMatchObject({ state: 'pending', revision: 4, comments: [{ text: '結論を先に' }] });
  await sato.approve(next);
  await chief.approve(next);
  expect(await page()).toMatch(/確認.*書きかけ/s);
});

test('a fix outlasts more unfinished work, and is made again to a text that went live without it', async () => {
  const { fix, ask, approve, edit, read, aoki, sato, page, bodyOf } = await start();
  const typo = await ask(await fix(1, TYPO));
  await edit({ id: 1, revision: 4 }, { summary: 'まだ' });
  const { revision } = await fix(1, OTHER, aoki.app);
  await approve(await aoki.app.call('publish_article', { id: 1, revision }));
  expect(await read(typo)).toMatchObject({ state: 'pending', message: expect.stringContaining('Another text') });
  expect((await sato.approve(typo)).status).toBe(409);

  expect(await sato.see(typo)).toContain('Make this fix to the text that is live now');
  await sato.browser.post(`${pageOf(typo)}/amend`, { follow: 7 });
  await sato.approve({ approval_id: (await read(typo)).latest_approval_id });
  expect(await page()).toMatch(/確認.*2つ目の段落。\s*$/s);
  expect(await bodyOf()).toBe('設定を確認します。\n\n2つ目の段落。\n\n書きかけ\n');
});

test('a fix’s request ends when the unfinished work that has it goes live', async () => {
  const { fix, ask, approve, read } = await start();
  const typo = await ask(await fix(1, TYPO));
  await approve(await ask({ id: 1, revision: 4 }));
  expect(await read(typo)).toMatchObject({ state: 'superseded', reason: 'published' });
});

test('a person’s fix and their app’s other fix both stay pending, and one that includes a fix takes its place', async () => {
  const { fix, ask, chief, read, changeRoute } = await start();
  await changeRoute(['editor', 'editor']);
  await chief.browser.post('/admin/articles/1/live', { base_revision: 1, title: 'Better', body: LIVE });
  const [byHand, first] = [await ask({ id: 1, revision: 3 }), await ask(await fix(1, TYPO))];
  const second = await ask(await fix(1, OTHER));
  expect((await read(byHand)).state).toBe('pending');
  expect(await read(first)).toMatchObject({ state: 'superseded', latest_approval_id: second.approval_id });
});

test('a reviewer hears that a fix which this includes was rejected meanwhile', async () => {
  const { fix, ask, call, sato } = await start();
  const first = await call('publish_articles', { articles: [await fix(1, TYPO)] });
  const second = await ask(await fix(1, OTHER));
  await sato.reject(first, { note: '原文どおりです' });
  expect(await sato.see(second)).toMatch(/rejected an earlier fix, which this includes.*原文どおりです/);
});

test('a reviewer’s fix of a fix leaves the unfinished work out, and the newest', async () => {
  const { fix, ask, sato, page, bodyOf } = await start();
  const typo = await ask(await fix(1, TYPO));
  await sato.browser.post(`${pageOf(typo)}/fix`, { title: 'Hello', body: LIVE.replace('確人', '検証') });
  expect(await page()).toContain('検証');
  expect(await page()).not.toContain('書きかけ');
  expect(await bodyOf()).toMatch(/検証.*書きかけ/s);
});

describe('with a schedule', () => {
  async function startScheduled() {
    const site = await start();
    const time = new Date(Date.now() + DAY).toISOString();
    const scheduling = await site.ask({ id: 1, revision: 2 }, time);
    await site.approve(scheduling);
    const comeDue = () => {
      setClock(Date.now() + 2 * DAY);
      return publishDue(site.blog, SCHEDULE);
    };
    return { ...site, time, scheduling, comeDue };
  }
  const both = [3, 4].map((revision) => ({ id: 1, revision }));

  test('publishing the fix of the live text keeps the schedule, and its page says so', async () => {
    const { fix, ask, approve, call, sato } = await startScheduled();
    const request = await ask(await fix(1, TYPO));
    expect(await sato.see(request)).toMatch(/Revision 2 goes live on .* has to be approved separately/);
    await approve(request);
    expect(await call('get_article', { id: 1 })).toMatchObject({ live_revision: 3, scheduled_revision: 2 });
  });

  test('the fix of the scheduled text takes its place and its time', async () => {
    const { fix, approve, call, time, scheduling, read, comeDue, page } = await startScheduled();
    expect((await fix(1, TYPO)).message).toContain(JSON.stringify(both));
    const request = await call('publish_articles', { articles: both });
    expect((await read(request)).articles).toEqual([both[0], { ...both[1], scheduled_at: time }]);
    await approve(request);
    expect(await call('get_article', { id: 1 })).toMatchObject({
      live_revision: 3,
      scheduled_revision: 4,
      scheduled_at: time,
    });
    await comeDue();
    expect(await page()).toMatch(/確認.*書きかけ/s);
    expect((await read(scheduling)).outcome).toBe('published');
  });

  test('a second fix that the scheduled text has no use for still names its first', async () => {
    const { fix, edit, ask, approve, time } = await startScheduled();
    await approve(await ask(await edit({ id: 1, revision: 2 }, { body: '設定を確人します。' }), time));
    await fix(1, TYPO);
    const { message } = await fix(1, OTHER);
    expect(message).toContain('[{"id":1,"revision":6},{"id":1,"revision":5}]');
    expect(message).not.toContain('unfinished');
  });

  test('if the schedule comes due first, its fix goes live', async () => {
    const { fix, approve, call, comeDue, page } = await startScheduled();
    await fix(1, TYPO);
    const request = await call('publish_articles', { articles: both });
    await comeDue();
    await approve(request);
    expect(await page()).toMatch(/確認.*書きかけ/s);
  });

  /** Asks for the fixes that the editor holds for this person, and approves them. */
  async function publishOwnFixes({ sato, call, bodyOf }) {
    const { live_revision } = await call('get_article', { id: 1 });
    const typed = { base_revision: live_revision, title: 'Hello', body: await bodyOf(live_revision), ask: '1' };
    const answer = await sato.browser.post('/admin/articles/1/live', typed);
    await sato.browser.post(`${answer.headers.get('location').split('?')[0]}/approve`);
  }

  test.each(['is not asked for', 'is scheduled already'])(
    'a reviewer’s change to a fix makes a fix of the scheduled text, when the first of that %s',
    async (first) => {
      const site = await startScheduled();
      const { fix, ask, approve, call, sato, page, comeDue } = site;
      const typo = await ask(await fix(1, TYPO));
      if (first === 'is scheduled already') await approve(await call('publish_articles', { articles: [both[1]] }));
      const { scheduled_revision } = await call('get_article', { id: 1 });
      const body = LIVE.replace('確人', '確認').replace('二つ目', '2つ目');
      await sato.browser.post(`${pageOf(typo)}/fix`, { title: 'Hello', body });
      expect(await page()).toMatch(/確認.*2つ目の段落。\s*$/s);
      expect(await call('get_article', { id: 1 }), 'nobody has approved that yet').toMatchObject({
        scheduled_revision,
      });

      await publishOwnFixes(site);
      await comeDue();
      expect(await page()).toMatch(/確認.*2つ目.*書きかけ/s);
    },
  );

  test('a fix that is made again to a newer live text makes a fix of the scheduled text', async () => {
    const site = await startScheduled();
    const { fix, ask, approve, read, call, aoki, sato, page, comeDue } = site;
    const typo = await ask(await fix(1, TYPO));
    await approve(await ask(await fix(1, OTHER, aoki.app)));
    await sato.browser.post(`${pageOf(typo)}/amend`, { follow: (await call('get_article', { id: 1 })).revision });
    await sato.approve({ approval_id: (await read(typo)).latest_approval_id });
    expect(await page()).toMatch(/確認.*2つ目の段落。\s*$/s);

    await publishOwnFixes(site);
    await comeDue();
    expect(await page()).toMatch(/確認.*書きかけ/s);
  });

  test('a person fixes both in the editor', async () => {
    const { sato, call, time } = await startScheduled();
    const typed = { base_revision: 1, title: 'Hello', body: LIVE.replace('確人', '確認'), ask: '1' };
    const answer = await sato.browser.post('/admin/articles/1/live', typed);
    await sato.browser.post(`${answer.headers.get('location').split('?')[0]}/approve`);
    expect(await call('get_article', { id: 1 })).toMatchObject({
      live_revision: 3,
      scheduled_revision: 4,
      scheduled_at: time,
    });
  });
});

describe('in the editor', () => {
  const typed = (body, base_revision = 1) => ({ base_revision, title: 'Hello', body });

  test('a person sees the live text, and a second save of the same adds nothing', async () => {
    const { sato, bodyOf, call } = await start();
    expect(await sato.see('/admin/articles/1')).toContain('Fix the live text');
    expect(await sato.see('/admin/articles/1/live')).toMatch(/確人(?!.*書きかけ)/);
    for (const _ of [1, 2]) await sato.browser.post('/admin/articles/1/live', typed(LIVE.replace('確人', '確認')));
    expect(await sato.see('/admin/articles/1/live')).toContain('Review and publish revision 3');
    expect(await call('get_article', { id: 1 })).toMatchObject({ revision: 4, live_revision: 1 });
    expect(await bodyOf()).toMatch(/確認.*書きかけ/s);
    expect(await sato.see('/admin/articles/1/revisions/3/changes')).not.toContain('書きかけ');
  });

  test('a saved correction that is still in the form stays, when another text has gone live', async () => {
    const { sato, edit, ask, approve, bodyOf, call } = await start();
    const corrected = LIVE.replace('確人', '確認');
    await sato.browser.post('/admin/articles/1/live', typed(corrected));
    await approve(await ask(await edit({ id: 1, revision: 1 }, { on: 'live', summary: '要約' })));
    await sato.browser.post('/admin/articles/1/live', typed(corrected.replace('二つ目', '2つ目'), 3));
    expect(await bodyOf(7)).toMatch(/確認.*2つ目/s);
    expect((await call('get_article', { id: 1, revision: 7 })).summary).toBe('要約');
  });

  test('a rejected fix is opened again with its note, and asked for as the next round', async () => {
    const { aoki, sato, read } = await start();
    const ask = (revision) => aoki.app.call('publish_article', { id: 1, revision });
    await aoki.browser.post('/admin/articles/1/live', typed(LIVE.replace('確人', '確認')));
    const first = await ask(3);
    await sato.reject(first, { note: '3行目も' });
    expect(await aoki.browser.text('/admin/articles/1')).toContain('/admin/articles/1/live?from=3');
    expect(await aoki.see('/admin/articles/1/live?from=3')).toMatch(/3行目も.*確認/);
    await aoki.browser.post('/admin/articles/1/live', typed('設定を確認します。\n\n2つ目の段落。\n', 3));
    const second = await ask(5);
    expect((await read(first)).latest_approval_id).toBe(second.approval_id);
    expect(await aoki.see('/admin/articles/1/live')).toMatch(/確認.*2つ目/);
  });

  test('a text that went live meanwhile is kept, and a clash keeps what was typed', async () => {
    const { sato, chief, fix, ask, approve, bodyOf } = await start();
    await approve(await ask(await fix(1, TYPO)));
    await sato.browser.post('/admin/articles/1/live', typed(LIVE.replace('設定', '構成')));
    expect(await bodyOf(5)).toContain('構成を確認');
    const refused = await chief.browser.post('/admin/articles/1/live', typed(LIVE.replace('確人', '確定')));
    expect(refused.status).toBe(409);
    expect(await refused.text()).toContain('設定を確定します');
  });
});

describe('a fix is carried into other text', () => {
  const content = (body, title = '題') => ({ title, slug: 's', summary: '', topics: [], cover_image: null, body });
  const [base, fixed] = ['序。\n値を確人する。以上。\n結。', '序。\n値を確認する。以上。\n結。'].map((body) =>
    content(body),
  );

  test.each([
    [
      'the same paragraph, changed elsewhere',
      '序。\n値を確人する。補足。以上。\n結。',
      '序。\n値を確認する。補足。以上。\n結。',
      true,
    ],
    [
      'a paragraph that was split',
      '序。\n値を確人する。\n\n以上。\n結。',
      '序。\n値を確認する。\n\n以上。\n結。',
      true,
    ],
    ['the same fix, made already', '序。\n値を確認する。追記。\n結。', '序。\n値を確認する。追記。\n結。', true],
    ['CRLF', '序。\r\n値を確人する。以上。\r\n新。', '序。\r\n値を確認する。以上。\r\n新。', true],
    ['the very word, changed', '序。\n値を調査する。以上。\n結。', '序。\n値を調査する。以上。\n結。', false],
    [
      'a new paragraph that has the character by chance',
      '序。\n値は人が決める。以上。\n結。',
      '序。\n値は人が決める。以上。\n結。',
      false,
    ],
    ['a paragraph that was deleted', '序。\n結。', '序。\n結。', false],
  ])('%s', (_, other, body, isComplete) => {
    expect(carryFix(base, fixed, content(other))).toEqual({ content: content(body), isComplete });
  });

  test('a paragraph that was moved', () => {
    const other = content('序。\n結。\n続。\n値を確人する。以上。');
    expect(carryFix(base, fixed, other, TYPO).content.body).toBe('序。\n結。\n続。\n値を確認する。以上。');
  });

  test('an edit is not made a second time, nor to its words in other text', () => {
    const carried = (old_text, new_text, other) =>
      carryFix(content(`序。\n${old_text}`), content(`序。\n${new_text}`), content(other), [{ old_text, new_text }]);
    for (const [edit, other] of [
      [['終わり。', '終わり。追記。'], '序。\n終わり。追記。ほかにも。'],
      [['二つ目', '三つ目'], '序。\n最後\n```\necho 二つ目\n```'],
    ])
      expect(carried(...edit, other)).toEqual({ content: content(other), isComplete: false });
  });

  test('a word that is replaced everywhere is replaced in new text too', () => {
    const edits = [{ old_text: 'サーバ', new_text: 'サーバー', replace_all: true }];
    const carried = carryFix(content('サーバ'), content('サーバー'), content('サーバ\n別のサーバとサーバー'), edits);
    expect(carried).toEqual({ content: content('サーバー\n別のサーバーとサーバー'), isComplete: true });
  });

  test('a title that both changed', () => {
    expect(carryFix(content('', '確人の話'), content('', '確認の話'), content('', '確人の話 (改)')).content.title).toBe(
      '確認の話 (改)',
    );
  });
});
