import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { createArticle } from '../../src/blog/articles/drafts.ts';
import { publish } from '../../src/blog/publishing/publish.ts';
import { EMAIL, newLocation, PASSWORD } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { callOnce, openWithAdmin, serveAt } from '../support/instances.ts';
import { onEachDatabase } from '../support/needs.ts';

/** Takes the lock that writers take, from outside the server's process. Gives the function that releases it. */
async function holdWriteLock({ data, database }) {
  if (!database) {
    const connection = new DatabaseSync(join(data, 'ringi.db'), { timeout: 10_000 });
    onTestFinished(() => connection.close());
    connection.exec('begin immediate');
    return () => connection.exec('rollback');
  }
  const client = new pg.Client(database);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query('begin');
  await client.query('select pg_advisory_xact_lock($1)', [0x52696e67]);
  return () => client.query('rollback');
}

onEachDatabase((database) => {
  test('while another process holds the write lock, writers wait and nobody else does', async () => {
    const location = await newLocation(database);
    const { blog, person, token, newToken } = await openWithAdmin(location);
    for (const title of ['Live', 'Due', 'Draft']) await createArticle(blog, person, { title, body: `${title} words` });
    await publish(blog, person, { id: 1, revision: 1, comparedWith: null });
    await publish(blog, person, { id: 2, revision: 1, comparedWith: null, time: '2999-01-01T00:00:00.000Z' });
    const unusedToken = await newToken();
    const first = await serveAt(location);
    const signedIn = visitor(first.origin);
    await signedIn.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
    await first.kill();

    // A new process, which has yet to load the sign-in library and to render anything.
    const { origin, endpoint } = await serveAt(location, ['--port', new URL(first.origin).port]);
    const reader = visitor(origin);
    const admin = Object.assign(visitor(origin), { cookie: signedIn.cookie });
    await reader.text('/');
    await blog.db.updateTable('renderings').set({ version: 0 }).execute();
    await blog.db.updateTable('articles').set({ scheduled_at: new Date().toISOString() }).where('id', '=', 2).execute();
    const release = await holdWriteLock(location);
    let written = 0;
    // More than PostgreSQL's pool has connections.
    const saves = Array.from({ length: 12 }, () =>
      callOnce(endpoint, token, 'create_article', { title: 'a', body: '' }),
    );
    const signIn = visitor(origin).post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
    for (const save of saves) save.then(() => written++);
    // It is behind every save in its token's queue for the worker, so those have reached the lock by its answer.
    await callOnce(endpoint, token, 'update_article', { id: 3, base_revision: 1, title: 'Draft' });

    expect(await reader.text('/'), 'a cached page').toContain('Live');
    expect(await reader.text('/articles/live'), 'an outdated rendering').toContain('Live words');
    expect(await reader.text('/search?q=words'), 'a search').toContain('/articles/live');
    expect(await reader.status('/healthz'), 'the health check').toBe(200);
    expect((await callOnce(endpoint, unusedToken, 'get_article', { id: 1 })).title, "a token's first use").toBe('Live');
    expect(await admin.text('/admin/articles/3/revisions/1'), 'a session and a first rendering').toContain(
      'Draft words',
    );
    expect(written).toBe(0);

    await release();
    expect((await Promise.all(saves)).map(({ revision }) => revision)).toEqual(Array(12).fill(1));
    expect((await signIn).status).toBe(303);
    await expect.poll(() => reader.status('/articles/due')).toBe(200);
    const uses = () => blog.db.selectFrom('tokens').select('id').where('last_used_at', 'is not', null).execute();
    await expect.poll(uses).toHaveLength(2);
  });
});

test('a writer that never gets the lock is told of an outage, in a transaction or not', async () => {
  const location = await newLocation();
  const { token } = await openWithAdmin(location);
  const { origin, endpoint } = await serveAt(location);
  const signIn = () => visitor(origin).post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
  const save = () => callOnce(endpoint, token, 'create_article', { title: 'a', body: '' });
  await signIn();
  const release = await holdWriteLock(location);
  const [saved, signedIn] = await Promise.all([save(), signIn()]);
  expect(saved.error).toContain('database is not answering');
  expect(signedIn.status).toBe(503);
  release();
  expect((await save()).id).toBe(1);
});
