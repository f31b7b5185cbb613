import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { disableAdmin, enableAdmin } from '../../../src/accounts/people/admins.ts';
import { revokeToken } from '../../../src/accounts/tokens/tokens.ts';
import { decide } from '../../../src/approvals/decisions.ts';
import { getApproval } from '../../../src/approvals/requests.ts';
import { OPERATOR, SCHEDULE } from '../../../src/audit/actor.ts';
import { change } from '../../../src/audit/change.ts';
import { requireArticle } from '../../../src/blog/articles/queries/articles.ts';
import { cancelSchedule, publish, unpublish } from '../../../src/blog/publishing/publish.ts';
import { publishDue } from '../../../src/blog/publishing/schedule.ts';
import { goLive, moveToTrash, schedule, takeDown, unschedule } from '../../../src/blog/publishing/transitions.ts';
import { emptyTrash, trashArticle } from '../../../src/blog/publishing/trash.ts';
import { DAY, setClock, startBlog } from '../../support/blog.ts';
import { problemOf } from '../../support/forms.ts';
import { connectOverHttp } from '../../support/mcp.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { oauthApp } from '../../support/oauth.ts';
import { typeErrorsIn } from '../../support/type-check.ts';

const START = '2027-01-01T00:00:00.000Z';
const ASKED = '2027-01-05T00:00:00.000Z';
const NOTE = '社外秘なので公開不可';

onEachDatabase((database) => {
  async function start() {
    setClock(START);
    const site = await startBlog({ database });
    const admin = await site.signIn();
    return {
      ...site,
      admin,
      pageOf: async ({ review_url }) =>
        (await admin.text(review_url)).replace(/<time datetime="([^"]+)".*?<\/time>/g, '$1').replace(/<[^>]+>/g, ''),
      resultOf: ({ approval_id }) => site.call('get_approval', { approval_id }),
      reject: ({ approval_id }) => decide(site.blog, site.person, { id: approval_id, state: 'rejected', note: NOTE }),
      async passTo(time) {
        setClock(time);
        await publishDue(site.blog, SCHEDULE);
      },
    };
  }

  describe('a request to delete', () => {
    test('is superseded by a rewrite', async () => {
      const { draft, edit, call, admin, resultOf } = await start();
      const article = await draft();
      const request = await call('delete_article', { id: 1, confirm_title: 'Hello' });
      await edit(article, { body: 'A new manuscript' });
      expect((await admin.post(`${request.review_url}/approve`)).status).toBe(409);
      expect(await resultOf(request)).toMatchObject({ state: 'superseded', reason: 'revised' });
      expect((await call('get_article', { id: 1 })).status).toBe('draft');
    });

    test('shows the unpublished work that would go too', async () => {
      const { published, edit, call, pageOf } = await start();
      await edit(await published(), { body: '未公開の原稿' });
      const page = await pageOf(await call('delete_article', { id: 1, confirm_title: 'Hello' }));
      expect(page).toMatch(/not published goes to the trash too, up to revision 2.*未公開の原稿/s);
    });
  });

  describe('a rejection', () => {
    const RECALLED = new RegExp(`Editor.* rejected this very text on ${START}.*${NOTE}.*Approving makes`, 's');

    test('opens the next request for the same text, wherever that is saved', async () => {
      const { draft, ask, edit, reject, pageOf, admin } = await start();
      const article = await draft();
      await reject(await ask(article));
      const again = await ask(article);
      expect(again.message).toContain(NOTE);
      expect(await pageOf(again), 'the same revision').toMatch(RECALLED);
      expect(await admin.text(article.preview_url), 'publishing by hand').toContain(NOTE);
      const spaced = await edit(article, { body: 'First words. \n<!-- checked -->\n[//]: # (twice)' });
      expect(await pageOf(await ask(spaced)), 'a revision with more spaces and notes').toMatch(RECALLED);
      const rewritten = await pageOf(await ask(await edit(spaced, { body: 'Other words.' })));
      expect(rewritten, 'another text').not.toContain('rejected this very text');
      expect(rewritten.match(new RegExp(NOTE, 'g')), 'the note, under the earlier rounds alone').toHaveLength(1);
    });

    test('stands after an approval with a fix, or under another title', async () => {
      const { draft, ask, edit, approve, reject, pageOf, blog, person } = await start();
      const article = await draft();
      await reject(await ask(article));
      await decide(blog, person, { id: (await ask(article)).approval_id, state: 'approved', fix: { body: 'Safe.' } });
      expect(await pageOf(await ask(article)), 'a fix').toMatch(RECALLED);
      await approve(await ask(await edit({ id: 1, revision: 2 }, { title: 'Other', body: 'First words.' })));
      expect(await pageOf(await ask(article)), 'another title').toMatch(RECALLED);
    });

    test('says that a schedule goes ahead all the same', async () => {
      const { draft, ask, approve, reject, pageOf, resultOf } = await start();
      const article = await draft();
      await approve(await ask(article, ASKED));
      const request = await ask(article);
      await reject(request);
      expect(await pageOf(request)).toContain(`Revision 1 goes live on ${ASKED}`);
      expect((await resultOf(request)).message).toContain(`revision 1 goes live at ${ASKED}`);
    });

    test('outlives its article', async () => {
      const { draft, ask, reject, pageOf, resultOf, blog, person, admin } = await start();
      const request = await ask(await draft());
      await reject(request);
      await trashArticle(blog, person, 1);
      await emptyTrash(blog, person, [1]);
      expect(await resultOf(request)).toMatchObject({ state: 'rejected', note: NOTE });
      expect(await pageOf(request)).toMatch(new RegExp(`Hello.*${NOTE}.*has been erased`, 's'));
      expect(await admin.text('/admin/approvals')).toContain(request.approval_id);
      expect(await pageOf(await ask(await draft({ title: 'Another title' })))).toMatch(RECALLED);
    });

    test('is recalled for the same request to unpublish, and not once that was approved', async () => {
      const { published, ask, approve, call, reject, pageOf } = await start();
      const article = await published();
      const askToUnpublish = () => call('unpublish_article', { id: 1 });
      await reject(await askToUnpublish());
      expect(await pageOf(await askToUnpublish())).toMatch(new RegExp(`rejected the same request.*${NOTE}`, 's'));
      await approve(await askToUnpublish());
      await approve(await ask(article));
      expect(await pageOf(await askToUnpublish())).not.toContain(NOTE);
    });

    test("keeps the reviewer's fix as a draft, and tells the agent", async () => {
      const { draft, ask, admin, resultOf, call } = await start();
      const request = await ask(await draft());
      await admin.post(`${request.review_url}/reject`, { note: NOTE, title: 'Hello', body: 'Better words.' });
      expect(await resultOf(request)).toMatchObject({ state: 'rejected', note: NOTE, fixed_revision: 2 });
      expect(await call('get_article', { id: 1 })).toMatchObject({ status: 'draft', body: 'Better words.' });
    });
  });

  test('Approve neither publishes nor drops a fix that was typed', async () => {
    const { draft, ask, admin, stateOf } = await start();
    const request = await ask(await draft());
    const refused = await admin.post(`${request.review_url}/approve`, { note: NOTE, title: 'Hello', body: 'Half' });
    expect(await refused.text()).toMatch(new RegExp(`Half</textarea>.*${NOTE}</textarea>`, 's'));
    expect(await stateOf(request)).toBe('pending');
    expect((await admin.request(`${request.review_url}/approve`)).headers.get('location')).toMatch(/apr_\w+$/);
  });

  test('a decided request to unpublish shows no later text', async () => {
    const { published, call, approve, edit, pageOf } = await start();
    const article = await published();
    const request = await call('unpublish_article', { id: 1 });
    await approve(request);
    await edit(article, { title: 'Later', body: 'Later' });
    expect(await pageOf(request)).toMatch(/Unpublish “Hello”.*Open the article.*Approved by/s);
    expect(await pageOf(request)).not.toContain('Later');
  });

  test('a refused fix has its message beside the field', async () => {
    const { draft, ask, admin } = await start();
    const refused = await admin.post(`${(await ask(await draft())).review_url}/fix`, { title: '', body: 'Mine' });
    expect(refused.status).toBe(400);
    expect(problemOf(await refused.text())).toEqual({ field: 'title', message: 'The title is empty. Write one.' });
  });

  test.each([
    ['token_revoked', 'token that asked was revoked'],
    ['app_disconnected', 'app that asked was disconnected'],
    ['admin_disabled', 'was disabled'],
  ])("a request ends with its asker's access: %s", async (reason, words) => {
    const site = await start();
    const { blog, person, endpoint } = site;
    const asker = await {
      token_revoked: async () => connectOverHttp(endpoint, await site.newToken()),
      app_disconnected: async () => connectOverHttp(endpoint, (await (await oauthApp(site)).connect()).access_token),
      admin_disabled: () => site.secondAgent(),
    }[reason]();
    await site.draft();
    const request = await asker.call('publish_article', { id: 1, revision: 1 });
    const other = await site.ask(await site.draft());
    if (reason === 'admin_disabled') {
      for (const step of [disableAdmin, enableAdmin]) await step(blog, OPERATOR, 'second@example.com');
    } else await revokeToken(blog, person, 2);

    expect(await site.resultOf(request)).toMatchObject({ state: 'superseded', reason });
    expect(await site.pageOf(request)).toContain(words);
    await expect(site.approve(request)).rejects.toThrow('already superseded');
    expect(await site.stateOf(other)).toBe('pending');
  });

  describe('when a schedule is due', () => {
    test.each([
      ['a correction', async (site, article) => site.ask(await site.edit(article, { body: 'Corrected.' })), 200],
      ['a request to unpublish', (site) => site.call('unpublish_article', { id: 1 }), 404],
      ['a request to delete', (site) => site.call('delete_article', { id: 1, confirm_title: 'Hello' }), 404],
    ])('%s shows the deadline, and still waits after it', async (_, askAfterwards, status) => {
      const site = await start();
      const article = await site.draft();
      await site.approve(await site.ask(article, ASKED));
      const request = await askAfterwards(site, article);
      expect(request.message).toContain(`revision 1 goes live at ${ASKED}`);
      expect(await site.pageOf(request)).toContain(`Revision 1 goes live on ${ASKED}`);
      expect(await site.pageOf({ review_url: '/admin/approvals' })).toContain(`Due ${ASKED}`);

      await site.passTo(ASKED);
      expect(await site.reader.text(article.url)).toContain('First words.');
      await site.approve(request);
      expect(await site.reader.status(article.url)).toBe(status);
      expect(await site.reader.text(article.url)).not.toContain('First words.');
    });

    test('a page that was compared with the earlier text approves nothing', async () => {
      const { published, edit, ask, approve, admin, passTo, stateOf } = await start();
      const without = await edit(await published(), { body: 'Withdrawn.' });
      await approve(await ask(without, ASKED));
      const request = await ask(await edit(without, { body: 'First words.' }));
      const approveFrom = (page) =>
        admin.post(`${request.review_url}/approve`, { note: NOTE, seen: /name="seen" value="(.*?)"/.exec(page)[1] });
      const stale = await admin.text(request.review_url);
      await passTo(ASKED);

      const refused = await (await approveFrom(stale)).text();
      expect(refused).toContain('What is live changed');
      expect(refused).toContain(`${NOTE}</textarea>`);
      await approveFrom(refused);
      expect(await stateOf(request)).toBe('approved');
    });

    test('another request for that same revision ends', async () => {
      const { draft, ask, approve, passTo, resultOf } = await start();
      const article = await draft();
      const atOnce = await ask(article);
      await approve(await ask(article, ASKED));
      await passTo(ASKED);
      expect(await resultOf(atOnce)).toMatchObject({ state: 'superseded', reason: 'published' });
    });
  });

  const LATER = '2027-01-06T00:00:00.000Z';
  const byHand = ({ blog, person }, revision, time) =>
    publish(blog, person, { id: 1, revision, comparedWith: null, time });
  test.each([
    ['nothing', async () => {}, 'scheduled', ASKED, `It goes live on ${ASKED}`],
    ['its time', (site) => site.passTo(LATER), 'published', ASKED, `It went live on ${ASKED}`],
    ['cancelling', ({ blog, person }) => cancelSchedule(blog, person, 1), 'cancelled', null, 'was cancelled'],
    ['unpublishing', ({ blog, person }) => unpublish(blog, person, 1), 'cancelled', null, 'was cancelled'],
    ['another time', (site) => byHand(site, 1, LATER), 'scheduled', LATER, `It goes live on ${LATER}`],
    ['publishing it early', (site) => byHand(site, 1), 'published', START, `It went live on ${START}`],
    ['scheduling another revision', (site) => byHand(site, 2, LATER), 'replaced', null, 'took its place'],
    ['publishing another revision', (site) => byHand(site, 2), 'replaced', null, 'took its place'],
  ])('an approved time, followed by %s, is reported as it turned out', async (_, then, outcome, time, words) => {
    const site = await start();
    const article = await site.draft();
    const request = await site.ask(article, ASKED);
    await site.approve(request);
    await site.edit(article, { body: 'two' });
    await then(site);
    const result = await site.resultOf(request);
    expect(result).toMatchObject({ state: 'approved', outcome, publish_at: time });
    expect(result.message).toContain(time ?? 'did not go live');
    expect(await site.pageOf(request)).toContain(words);
  });

  test('an approval after the time that was asked for gives the time at which it went live', async () => {
    const { draft, ask, approve, resultOf, pageOf } = await start();
    const request = await ask(await draft(), ASKED);
    setClock(LATER);
    await approve(request);
    expect(await resultOf(request)).toMatchObject({ outcome: 'published', publish_at: LATER });
    expect(await pageOf(request)).toContain(`It went live on ${LATER}`);
  });

  describe('setting the clock back revives no request', () => {
    test('after a save', async () => {
      const { draft, ask, edit, stateOf } = await start();
      const article = await draft();
      const request = await ask(article);
      setClock(Date.now() + 8 * DAY);
      await edit(article, { body: 'two' });
      setClock(START);
      expect(await stateOf(request)).toBe('expired');
    });

    test('after it has only expired', async () => {
      const { draft, ask, blog, person } = await start();
      const { approval_id } = await ask(await draft());
      setClock(Date.now() + 8 * DAY);
      await expect
        .poll(async () => (await sql`select state from approvals`.execute(blog.db)).rows[0].state)
        .toBe('expired');
      setClock(START);
      expect((await getApproval(blog, person, approval_id)).state).toBe('expired');
    });
  });
});

describe("an agent's change", () => {
  test.each(Object.entries({ goLive, schedule, unschedule, takeDown, moveToTrash }))(
    'is refused by %s',
    async (_, move) => {
      const { blog, person, published, edit, ask, approve } = await startBlog();
      await approve(await ask(await edit(await published(), { body: 'two' }), '2999-01-01T00:00:00Z'));
      const before = await requireArticle(blog, 1);
      const agent = { kind: 'agent', adminId: person.adminId, tokenId: 1, scope: 'write' };
      const attempt = change(blog, agent, (current) => move(current, before, 2, '2998-01-01T00:00:00.000Z'));
      await expect(attempt).rejects.toThrow('Only a person');
      expect(await requireArticle(blog, 1)).toEqual(before);
    },
  );

  test('does not compile as an argument of goLive', () => {
    const source = `
      import type { Agent, Person } from '@/audit/actor.ts';
      import type { Change } from '@/audit/change.ts';
      import type { goLive } from '@/blog/publishing/transitions.ts';
      type Accepts<Given> = Given extends Parameters<typeof goLive>[0] ? true : false;
      export const answers: [Accepts<Change<Person>>, Accepts<Change<Agent>>, Accepts<Change>] = [true, false, false];`;
    expect(typeErrorsIn(source)).toBe('');
  });
});
