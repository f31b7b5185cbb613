// Seeded blogs of generated Japanese articles. Each size is made once, and kept as a backup.

import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import pg from 'pg';
import { addAdmin } from '../src/accounts/people/admins.ts';
import { personFor } from '../src/accounts/sessions.ts';
import { issueToken } from '../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../src/audit/actor.ts';
import { sha256 } from '../src/base/secrets.ts';
import { createArticle } from '../src/blog/articles/drafts.ts';
import { restoreSnapshot } from '../src/blog/backups/snapshots.ts';
import { closeBlog, openBlog } from '../src/blog/open.ts';
import { publish } from '../src/blog/publishing/publish.ts';
import { backUp, withBackup } from '../src/blog/transfer/backup.ts';
import { article } from './articles.mjs';
import { scratch } from './processes.mjs';

export const CACHE = 'node_modules/.cache/ringi-bench';
export const ADMIN = { email: 'editor@example.com', password: 'correct horse battery' };

async function backupOf(count) {
  const migrations = 'src/db/migrations';
  const sources = [
    'bench/articles.mjs',
    'bench/blogs.mjs',
    'src/blog/markdown/facts.ts',
    ...readdirSync(migrations).map((name) => join(migrations, name)),
  ];
  const file = join(CACHE, `${count}-${sha256(sources.map((path) => readFileSync(path)).join()).slice(0, 8)}.backup`);
  if (existsSync(file)) return file;
  console.error(`Writing ${count} articles, once.`);
  const blog = await openBlog({ data: mkdtempSync(join(scratch, 'seed-')) });
  // For the seeding alone. What is measured is the real server on a restored copy.
  await sql`pragma synchronous = off`.execute(blog.db);
  const person = personFor(await addAdmin(blog, OPERATOR, { ...ADMIN, role: 'owner' }));
  const published = [];
  for (let number = 1; number <= count; number++) {
    await createArticle(blog, person, article(number));
    await published.pop();
    published.push(publish(blog, person, { id: number, revision: 1, comparedWith: null }));
  }
  await published.pop();
  mkdirSync(CACHE, { recursive: true });
  await backUp(blog, file);
  await closeBlog(blog);
  return file;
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

/** A fresh blog with this many live articles. */
export async function blogOf(count, postgres) {
  const location = await emptyLocation(postgres);
  const blog = await openBlog(location);
  await withBackup(await backupOf(count), (snapshot) => restoreSnapshot(blog, OPERATOR, snapshot));
  const newToken = () => issueToken(blog, OPERATOR, { email: ADMIN.email, name: 'bench', days: 1, scope: 'write' });
  const tokens = await Promise.all(Array.from({ length: 8 }, newToken));
  await closeBlog(blog);
  return { count, tokens, flags: flagsOf(location) };
}
