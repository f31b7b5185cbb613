import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { SCHEDULE } from '../../../src/audit/actor.ts';
import { updateArticle } from '../../../src/blog/articles/drafts.ts';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { publish } from '../../../src/blog/publishing/publish.ts';
import { emptyTrash, trashArticle } from '../../../src/blog/publishing/trash.ts';
import { saveSite } from '../../../src/blog/settings/site.ts';
import { MAX_HOST_ROWS_A_DAY, storeViews } from '../../../src/blog/views/storing.ts';
import { Tally } from '../../../src/blog/views/tally.ts';
import { newMigratedLocation, setClock } from '../../support/blog.ts';
import { faultyLink } from '../../support/instances.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { countsOf, startSite } from './support.ts';

/** A database that can be made to refuse writes: SQLite as on a full disk, and PostgreSQL as when it is down. */
async function startFaultySite(database) {
  const location = await newMigratedLocation(database);
  if (database === 'sqlite') {
    const site = await startSite(location);
    return { ...site, setFailing: (is) => sql.raw(`pragma query_only = ${is}`).execute(site.blog.db) };
  }
  const link = await faultyLink(location.database);
  const site = await startSite({ ...location, database: link.database });
  return { ...site, setFailing: (is) => link.set(is ? 'cut' : 'open') };
}

onEachDatabase((database) => {
  test('two instances add up, and a view that comes during a write is kept', async () => {
    const location = await newMigratedLocation(database);
    const { published, tally, store, report } = await startSite(location);
    const [other, otherTally] = [await openBlog(location), new Tally()];
    onTestFinished(() => closeBlog(other));
    const id = await published('hello');
    for (const each of [tally, otherTally, otherTally]) each.add(id, 't.co');
    const writes = Promise.all([store(), storeViews(other, SCHEDULE, otherTally)]);
    tally.add(id, 't.co');
    await writes;
    expect((await report()).views).toBe(3);
    await store();
    expect((await report()).views, 'by day').toBe(4);
    expect((await report({ days: 400 })).views, 'by month').toBe(4);
  });

  test("views outlast an outage, and keep their day in the blog's time zone", async () => {
    const { blog, person, published, tally, store, report, setFailing } = await startFaultySite(database);
    await saveSite(blog, person, { timeZone: 'Asia/Kathmandu' });
    const id = await published('hello');
    await setFailing(true);
    for (const time of ['2027-01-31T10:00:00Z', '2027-01-31T18:14:59Z', '2027-01-31T18:15:00Z']) {
      setClock(time);
      tally.add(id, '(none)');
      await expect(store()).rejects.toThrow();
    }
    await setFailing(false);
    await store();
    await store();
    expect((await report({ days: 2 })).series).toMatchObject([
      { from: '2027-01-31', views: 2 },
      { from: '2027-02-01', views: 1 },
    ]);
  });

  test('a view stays with the article that was read, whatever happens to it before it is stored', async () => {
    const { blog, person, open, published, store, report, tally } = await startSite(
      await newMigratedLocation(database),
    );
    const [renamed, erased] = [await published('hello'), await published('erased')];
    await open('/articles/erased');
    await store();
    for (const slug of ['hello', 'erased']) await open(`/articles/${slug}`);

    await updateArticle(blog, person, { id: renamed, base_revision: 1, slug: 'renamed', title: 'Renamed' });
    await publish(blog, person, { id: renamed, revision: 2, comparedWith: 1 });
    expect((await open('/articles/hello')).status, 'a redirect, which is no view').toBe(301);
    await published('hello', { title: 'Took the slug' });
    await trashArticle(blog, person, erased);
    await emptyTrash(blog, person, [erased]);

    await store();
    expect(tally.list()).toEqual([]);
    expect(countsOf((await report()).articles)).toEqual({ Renamed: 1 });
    expect((await report({ days: 400 })).views).toBe(1);
  });

  test('made-up hosts neither grow the tables past the limit nor push out real ones', async () => {
    setClock('2027-01-31T12:00:00Z');
    const { blog, published, tally, store, report } = await startSite(await newMigratedLocation(database));
    const [first, second] = [await published('first'), await published('second')];
    for (const id of [first, second]) tally.add(id, 'google.com');
    for (let host = 0; host < 4000; host++) tally.add(first, `spam${host}.example`);
    for (const id of [first, first]) tally.add(id, 'late.example');
    await store();

    for (const table of ['views', 'monthly_views']) {
      const rows = await blog.db.selectFrom(table).selectAll().execute();
      expect(rows.length, table).toBeLessThanOrEqual(MAX_HOST_ROWS_A_DAY + 1);
    }
    for (const days of [1, 400]) {
      const { views, referrers } = await report({ days });
      expect(views).toBe(4004);
      expect(countsOf(referrers)).toMatchObject({ 'google.com': 2, 'late.example': 2, '(other)': expect.any(Number) });
    }
  });
});
