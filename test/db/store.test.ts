import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { newLocation } from '../support/blog.ts';
import { onEachDatabase, scratchFolder } from '../support/needs.ts';

const modeOf = (...path) => statSync(join(...path)).mode & 0o777;

onEachDatabase((database) => {
  test('a database opens again, unless a newer version wrote it', async () => {
    const location = await newLocation(database);
    await closeBlog(await openBlog(location));
    const blog = await openBlog(location);
    await blog.db.insertInto('schema_migrations').values({ version: 99 }).execute();
    await closeBlog(blog);
    await expect(openBlog(location)).rejects.toThrow(/newer version of Ringi \(schema 99.*Upgrade Ringi/);
  });
});

test('SQLite flushes every commit, and its files are private to their owner', async () => {
  const data = scratchFolder();
  chmodSync(data, 0o755);
  const blog = await openBlog({ data });
  expect((await sql`pragma synchronous`.execute(blog.db)).rows).toEqual([{ synchronous: 2 }]);
  expect(modeOf(data)).toBe(0o700);
  expect(readdirSync(data).map((name) => modeOf(data, name))).toEqual([0o600, 0o600, 0o600]);
  await closeBlog(blog);
});

test('a folder that holds other files keeps its mode', async () => {
  const data = scratchFolder();
  chmodSync(data, 0o755);
  writeFileSync(join(data, 'notes.txt'), '');
  await closeBlog(await openBlog({ data }));
  expect([modeOf(data), modeOf(data, 'ringi.db')]).toEqual([0o755, 0o600]);
});
