// Seeded blogs of generated Japanese articles. Each size is made once, and kept as a backup.

import { existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import pg from 'pg';
import { issueToken } from '../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../src/audit/actor.ts';
import { sha256 } from '../src/base/secrets.ts';
import { restoreSnapshot } from '../src/blog/backups/snapshots.ts';
import { RENDERER_VERSION } from '../src/blog/markdown/facts.ts';
import { closeBlog, openBlog } from '../src/blog/open.ts';
import { backUp, withBackup } from '../src/blog/transfer/backup.ts';
import { scratch } from './processes.mjs';
import { ADMIN, writeArticles } from './publishing.mjs';

export { ADMIN };

export const CACHE = 'node_modules/.cache/ringi-bench';

/** Makes a blog with `write`, unless its backup is there. `sources` are the files that decide what is written. */
export async function cachedBackup(name, sources, write) {
  const key = sha256([RENDERER_VERSION, ...sources.map((path) => readFileSync(path))].join());
  const file = join(CACHE, `${name}-${key.slice(0, 8)}.backup`);
  if (existsSync(file)) return file;
  console.error(`Writing ${name}, once.`);
  const blog = await openBlog(await emptyLocation());
  // For the seeding alone. What is measured is the real server on a restored copy.
  await sql`pragma synchronous = off`.execute(blog.db);
  await write(blog);
  mkdirSync(CACHE, { recursive: true });
  await backUp(blog, file);
  await closeBlog(blog);
  return file;
}

/** Restoring migrates an older backup, so it serves for every later schema. */
export async function restoredBlog(file, postgres) {
  const location = await emptyLocation(postgres);
  const blog = await openBlog(location);
  await withBackup(file, (snapshot) => restoreSnapshot(blog, OPERATOR, snapshot));
  return { blog, location };
}

let databases = 0;

/** On PostgreSQL if a server is given. */
export async function emptyLocation(postgres) {
  if (!postgres) return { data: mkdtempSync(join(scratch, 'blog-')) };
  const name = `blog${++databases}`;
  const client = new pg.Client(`${postgres.url}/postgres`);
  await client.connect();
  await client.query(`create database ${name}`);
  await client.end();
  return { database: `${postgres.url}/${name}` };
}

export const flagsOf = ({ data, database }) => (database ? ['--database', database] : ['--data', data]);

function backupOf(count) {
  const sources = ['bench/articles.mjs', 'bench/publishing.mjs'];
  return cachedBackup(`${count}-articles`, sources, (blog) => writeArticles(blog, count));
}

/** A fresh blog with this many live articles. */
export async function blogOf(count, postgres) {
  const { blog, location } = await restoredBlog(await backupOf(count), postgres);
  const newToken = () => issueToken(blog, OPERATOR, { email: ADMIN.email, name: 'bench', days: 1, scope: 'write' });
  const tokens = await Promise.all(Array.from({ length: 8 }, newToken));
  await closeBlog(blog);
  return { count, tokens, flags: flagsOf(location) };
}
