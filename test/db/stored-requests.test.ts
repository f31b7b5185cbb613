// The fixture is a backup of schema 1 with a request in each state. It is dated 2200, so that none has expired.

import { expect, onTestFinished, test } from 'vitest';
import { getAdmin } from '../../src/accounts/people/admins.ts';
import { personFor } from '../../src/accounts/sessions.ts';
import { announceNext } from '../../src/approvals/notifications/outbox.ts';
import { listApprovals } from '../../src/approvals/requests.ts';
import { getRounds } from '../../src/approvals/rounds/rounds.ts';
import { OPERATOR, SCHEDULE } from '../../src/audit/actor.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { asArticleRequest } from '../../src/blog/publishing/requests/article-requests.ts';
import { reviewRevision } from '../../src/blog/review/review.ts';
import { EMAIL, setClock } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';
import { schemaOneLocation } from '../support/schema-1.ts';

onEachDatabase((kind) => {
  test('the requests of schema 1 say what became of them, and its images stay uploads', async () => {
    const blog = await openBlog(await schemaOneLocation('schema-1-requests', kind));
    onTestFinished(() => closeBlog(blog));

    const person = personFor(await getAdmin(blog, OPERATOR, EMAIL));
    const all = (await listApprovals(blog, person, {})).items;
    const summaries = all
      .map(asArticleRequest)
      .map(({ title, revision, state, reason, outcome, outcome_at }) =>
        [title, revision, state, reason, outcome, outcome_at?.slice(0, 10)].filter(Boolean).join(' '),
      );
    expect(summaries.toSorted()).toEqual([
      'cancelled 1 approved cancelled 2200-01-01',
      'disabled 1 superseded admin_disabled',
      'late 1 approved published 2200-01-04',
      'moved 1 approved published 2200-01-04',
      'on time 1 approved published 2200-01-03',
      'pending 1 pending',
      'rejected 1 rejected',
      'replaced 1 approved replaced 2200-01-01',
      'replaced 2 approved published 2200-01-01',
      'revoked 1 superseded token_revoked',
      'rewritten superseded revised',
      'scheduled 1 approved scheduled 2999-01-01',
    ]);
    const roundsOf = (name) =>
      Promise.all(
        all.filter(({ title }) => title === name).map(async (one) => (await getRounds(blog, person, one)).number),
      );
    expect(await roundsOf('replaced'), 'each approval ended its review').toEqual([1, 1]);
    const heard = [];
    for (const _turn of all)
      await announceNext(blog, SCHEDULE, async ({ approval }) => void heard.push(approval.title));
    expect(heard, 'nothing is due before 2200').toEqual([]);
    setClock('2200-01-05');
    for (const _turn of all)
      await announceNext(blog, SCHEDULE, async ({ approval }) => void heard.push(approval.title));
    expect(heard, 'what the webhook had not been told').toEqual(['pending']);
    expect((await reviewRevision(blog, person, 2)).rejections).toMatchObject([{ note: '社外秘なので公開不可' }]);
    expect((await reviewRevision(blog, person, 11)).rendering.markdown).toMatch(/^!\[a\]\(\/images\/img_\w+\)$/);
  });
});
