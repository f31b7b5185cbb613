import { expect, onTestFinished, test } from 'vitest';
import { OPERATOR } from '../../../src/audit/actor.ts';
import { countLiveCredits, findLiveTopics } from '../../../src/blog/articles/queries/live-counts.ts';
import { restoreSnapshot } from '../../../src/blog/backups/snapshots.ts';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { correctArticle } from '../../../src/blog/publishing/corrections/corrections.ts';
import { unpublish } from '../../../src/blog/publishing/publish.ts';
import { migrate } from '../../../src/db/migrate.ts';
import { runScript } from '../../../src/db/migrations/dialects.ts';
import { newMigratedLocation, startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { schemaOneLocation } from '../../support/schema-1.ts';

const BACK_TO_SCHEMA_8 = `drop table live_topics; drop table live_credits;
  drop index approvals_asker_state; drop index approvals_co_asked; drop index approvals_returned;
  delete from schema_migrations where version = 9`;

async function countsOf(blog) {
  return {
    topics: (await findLiveTopics(blog, 10)).map(({ name, count }) => `${name} ${count}`),
    authors: (await countLiveCredits(blog)).map(({ author_name, count }) => `${author_name} ${count}`),
  };
}

async function open(location) {
  const blog = await openBlog(location);
  onTestFinished(() => closeBlog(blog));
  return blog;
}

test('counts that an older instance has left wrong do not stop a take-down', async () => {
  const { blog, person, published } = await startBlog();
  const { id } = await published({ topics: ['Go'] });
  await runScript(blog, 'delete from live_topics; delete from live_credits');
  await unpublish(blog, person, id);
  expect(await countsOf(blog)).toEqual({ topics: [], authors: [] });
});

onEachDatabase((database) => {
  test('the counts follow what readers get, and are the same after an upgrade and after a restore', async () => {
    const { blog, person, published, draft, edit, ask, approve, call } = await startBlog({ database });
    const correct = ({ id }, changes) => correctArticle(blog, person, { id, ...changes });
    const first = await published({ slug: 'first', topics: ['Go', 'db'] });
    const second = await published({ slug: 'second', topics: ['ｇｏ'] });
    const third = await published({ slug: 'third', topics: ['Go'] });
    await published({ slug: 'about', kind: 'page', topics: ['Go'] });
    await draft({ topics: ['Go'] });
    const edited = await edit(first, { topics: ['db', 'ops'] });
    expect(await countsOf(blog), 'without pages, drafts or unpublished edits').toEqual({
      topics: ['Go 3', 'db 1'],
      authors: ['Editor 3'],
    });

    await approve(await ask(edited));
    await correct(second, { author: { name: 'Guest' } });
    expect(await countsOf(blog), 'with other topics and a byline').toEqual({
      topics: ['Go 2', 'db 1', 'ops 1'],
      authors: ['Editor 2', 'Guest 1'],
    });

    await correct(third, { date: '2020-01-01T00:00:00.000Z' });
    const expected = { topics: ['Go 2', 'db 1', 'ops 1'], authors: ['Guest 1', 'Editor 2'] };
    expect(await countsOf(blog), 'with an earlier date').toEqual(expected);
    await runScript(blog, BACK_TO_SCHEMA_8);
    await migrate(blog);
    expect(await countsOf(blog), 'after an upgrade').toEqual(expected);
    const restored = await open(await newMigratedLocation(database));
    await blog.db.transaction().execute((db) => restoreSnapshot(restored, OPERATOR, { ...blog, db }));
    expect(await countsOf(restored), 'after a restore').toEqual(expected);

    await unpublish(blog, person, third.id);
    await approve(await call('delete_article', { id: first.id, confirm_title: 'Hello' }));
    expect(await countsOf(blog), 'with two taken down').toEqual({ topics: ['ｇｏ 1'], authors: ['Guest 1'] });
  });

  test('a database of schema 1 gets the counts of its live articles', async () => {
    const blog = await open(await schemaOneLocation('schema-1', database));
    expect(await countsOf(blog)).toEqual({ topics: ['設計 1'], authors: ['Editor 2'] });
  });
});
