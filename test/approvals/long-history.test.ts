import { CompiledQuery, sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { announceNext } from '../../src/approvals/notifications/outbox.ts';
import { expireRequests } from '../../src/approvals/requests.ts';
import { SCHEDULE } from '../../src/audit/actor.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { runScript } from '../../src/db/migrations/dialects.ts';
import { findCallsIn, hasResultsBefore } from '../../src/gateway/calls/queries.ts';
import { onEachDatabase } from '../support/needs.ts';
import { startTeam } from '../support/team.ts';

const OLD_ROWS = 3000;
const NUMBERS = `with recursive numbers (n) as (select 101 union all select n + 1 from numbers where n < 100 + ${OLD_ROWS})`;
const AT = "'2020-01-01T00:00:00.000Z'";

/** Written as rows, since the use cases would take a minute. One request in two was rejected, and then given up. */
function addHistory(blog, { adminId }) {
  const by = `'${adminId}'`;
  const statements = [
    `insert into articles (id, author_id, newest_revision, live_revision, published_at, live_at)
      select n, ${by}, 1, 1, ${AT}, ${AT} from numbers`,
    `insert into revisions (article_id, number, title, slug, summary, topics, created_at, body)
      select n, 1, 'Old', 'old' || n, '', '["db"]', ${AT}, '' from numbers`,
    "insert into revision_topics select n, 1, 'db', 'db' from numbers",
    `insert into approvals (id, first_round, kind, subject, input, title, state, admin_id, created_at, expires_at, decided_at)
      select 'old' || n, 'old' || n, 'publish', 'article:' || n, '{"revision":1}', 'Old',
        case when n % 2 = 0 then 'approved' else 'rejected' end, ${by}, ${AT}, ${AT}, ${AT} from numbers`,
    `insert into stamps (approval_id, step, admin_id, created_at) select 'old' || n, 0, ${by}, ${AT} from numbers`,
    `insert into comments (id, thread_id, approval_id, admin_id, text, created_at)
      select 'old' || n, 'old' || n, 'old' || n, ${by}, 'Why?', ${AT} from numbers`,
    `insert into calls (approval_id, definition, stage, changed_at) select 'old' || n, '{}', 'ended', ${AT} from numbers`,
  ];
  return runScript(blog, statements.map((statement) => `${NUMBERS} ${statement}`).join(';'));
}

async function selectsOf(blog, work) {
  const spy = vi.spyOn(blog.db.getExecutor(), 'executeQuery');
  await work();
  const queries = spy.mock.calls.map(([query]) => query);
  spy.mockRestore();
  return queries.filter((query) => query.sql.startsWith('select'));
}

const explain = (command, query) => CompiledQuery.raw(`${command} ${query.sql}`, [...query.parameters]);

function rowsRead(node) {
  const own = node['Relation Name'] ? node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0) : 0;
  return (node.Plans ?? []).reduce((sum, child) => sum + rowsRead(child), own * node['Actual Loops']);
}

const OPEN_ENDED_STEP = /^SCAN|approvals_asker \(/;
/** Tables that history does not lengthen, and indexes of a few rows. */
const SHORT = /CONSTANT ROW|user|image_hosts|live_topics|^SCAN c$|approvals_pending|approvals_co_asked/;

const READS_HISTORY = {
  /** SQLite tells only its plan. `walk` is a step that finds a page of results at once, and stops there. */
  async sqlite({ db }, query, walk) {
    const { rows } = await db.executeQuery(explain('explain query plan', query));
    const isWalk = (step) => step === walk && query.sql.includes(' limit ');
    return rows.some(({ detail }) => OPEN_ENDED_STEP.test(detail) && !SHORT.test(detail) && !isWalk(detail));
  },
  postgres: ({ db }, query) =>
    db.transaction().execute(async (tx) => {
      // At this size, reading a whole table can still be the cheaper way.
      await sql`set local enable_seqscan = off`.execute(tx);
      const { rows } = await tx.executeQuery(explain('explain (analyze, format json)', query));
      return rowsRead(rows[0]['QUERY PLAN'][0].Plan) > OLD_ROWS / 3;
    }),
};

const OWN_REQUESTS = 'SEARCH approvals USING INDEX approvals_asker (admin_id=?)';

onEachDatabase((database) => {
  test('no page, list or timer reads the whole of a long history, or makes a query for each row', async () => {
    const { blog, reader, aoki, sato } = await startTeam(
      { aoki: 'writer', sato: 'editor' },
      { route: ['editor', 'owner'], database },
    );
    await addHistory(blog, aoki.person);
    const first = await aoki.propose({ topics: ['db'] });
    await sato.comment(first, { text: 'Why?' });
    await sato.reject(first);
    const request = await aoki.app.call('publish_article', { id: first.article_id, revision: 1 });
    await sato.approve(request);
    if (database === 'postgres')
      await sql`analyze approvals, articles, calls, comments, revisions, stamps`.execute(blog.db);

    const list = (state) => () => aoki.app.call('list_approvals', { state });
    async function runTimers() {
      await publishDue(blog, SCHEDULE);
      await expireRequests(blog, SCHEDULE);
      await announceNext(blog, SCHEDULE, async () => {});
      await findCallsIn(blog, ['queued', 'sent', 'unsent']);
      await hasResultsBefore(blog, new Date().toISOString());
    }
    for (const [name, work, walk] of [
      ['the inbox', () => aoki.see('/admin/approvals')],
      ['all requests', () => aoki.see('/admin/approvals?view=all'), 'SCAN approvals'],
      ['asked by someone who never has', () => sato.see('/admin/approvals?view=asked'), OWN_REQUESTS],
      ['a review', () => sato.see(request)],
      ['the index', () => reader.text('/'), 'SCAN a USING INDEX articles_live'],
      ['list_approvals', list(undefined), OWN_REQUESTS],
      ['those that are pending', list('pending')],
      ['those that were superseded', list('superseded')],
      ['those that expired', list('expired')],
      ['the timers', runTimers],
    ]) {
      const queries = await selectsOf(blog, work);
      expect(queries.length, name).toBeGreaterThan(0);
      expect(queries.length, `${name}, whose lists have 50 rows`).toBeLessThan(50);
      for (const query of queries)
        expect.soft(await READS_HISTORY[database](blog, query, walk), `${name}: ${query.sql}`).toBe(false);
    }
  });
});
