// How much the database holds for each byte of text.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { closeBlog, openBlog } from '../src/blog/open.ts';
import { article } from './articles.mjs';
import { emptyLocation } from './blogs.mjs';
import { importedBlog } from './imported.mjs';
import { callTool, report } from './measure.mjs';
import { signIn } from './person.mjs';
import { serve } from './processes.mjs';
import { writeArticles } from './publishing.mjs';

const COUNT = 400;
const LARGE_COUNT = 20_000;
const TABLES_NAMED = 5;

/** Each table with its indexes, the largest first. FTS5 keeps one index in several tables. */
const SIZES = {
  sqlite: sql`select coalesce(whole.name, s.tbl_name) as name, sum(d.pgsize) as bytes
    from dbstat('main', 1) d join sqlite_schema s on s.name = d.name
    left join sqlite_schema whole on whole.sql like 'create virtual%' and s.name like whole.name || '%'
    group by 1 order by 2 desc`,
  postgres: sql`select relname as name, pg_total_relation_size(relid) as bytes from pg_stat_user_tables order by 2 desc`,
};
const SQLITE_FILE_SIZE = sql`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`;

async function tableSizes({ data, database }) {
  const blog = await openBlog({ data, database });
  const { rows } = await SIZES[blog.dialect].execute(blog.db);
  await closeBlog(blog);
  return rows;
}

async function bytesInTables(location) {
  return (await tableSizes(location)).reduce((sum, { bytes }) => sum + bytes, 0);
}

/** SQLite's file also has free pages. Its size is asked for, since the write-ahead log may still hold some of it. */
async function bytesOnDisk(location) {
  if (location.database) return bytesInTables(location);
  const blog = await openBlog(location);
  const { rows } = await SQLITE_FILE_SIZE.execute(blog.db);
  await closeBlog(blog);
  return rows[0].bytes;
}

async function reportDisk(name, location, bodies) {
  const text = bodies.reduce((sum, body) => sum + Buffer.byteLength(body), 0);
  const ratio = (await bytesOnDisk(location)) / text;
  const detail = `${bodies.length} live articles, ${(text / 1e6).toFixed(1)} MB`;
  report(`Disk, to the text: ${name}`, `${ratio.toFixed(2)}×`, detail);
  for (const { name, bytes } of (await tableSizes(location)).slice(0, TABLES_NAMED))
    report(`  ${name}`, `${(bytes / text).toFixed(2)}×`, `${(bytes / 1e6).toFixed(1)} MB`);
}

const generatedBodies = (length) => Array.from({ length }, (_, index) => article(index + 1).body);

/** The Markdown files of 2,000 to 60,000 characters, without images, whose absence would keep them from going live. */
function bodiesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    /(?<!changelog|history|license)\.md$/i.test(name),
  );
  const texts = files.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
  const bodies = texts.map((text) => text.replace(/^---\n.*?\n---\n/s, '').replace(/!\[|<img/g, '['));
  return [...new Set(bodies)].filter(({ length }) => length > 2000 && length < 60_000).slice(0, COUNT);
}

/** Of the tables, since a file that has free pages would not grow at all. */
async function growthBy(blog, work) {
  const before = await bytesInTables(blog);
  const { origin, stop } = await serve(blog);
  const call = (name, input) => callTool(origin, blog.token, name, input);
  const result = await work(call, origin);
  await stop();
  return { result, growth: (await bytesInTables(blog)) - before };
}

async function review(call, origin, { id, revision }) {
  const { review_url } = await call('publish_article', { id, revision });
  const page = await (await signIn(origin)).read(new URL(review_url).pathname);
  if (!page.includes('Approve')) throw new Error('No review');
}

async function measure(name, bodies, postgres) {
  const blog = await importedBlog(
    bodies.map((body, index) => ({ ...article(index + 1), body })),
    postgres,
  );
  if (blog.live.length !== bodies.length) throw new Error(`Only ${blog.live.length} articles went live`);
  await reportDisk(name, blog, bodies);

  const body = `版0\n\n${bodies.slice(0, 25).join('\n\n')}`;
  const draft = await growthBy(blog, (call) => call('create_article', { title: 'Long', body }));
  const { growth } = await growthBy(blog, async (call, origin) => {
    const edit = { id: draft.result.id, base_revision: 1, body: body.replace('版0', '版1') };
    await review(call, origin, await call('update_article', edit));
  });
  const added = growth / Buffer.byteLength(body);
  const length = `a body of ${(Buffer.byteLength(body) / 1000).toFixed(0)} KB`;
  report('  One character changed and reviewed, to that body', `${added.toFixed(2)}×`, length);
}

/** `BENCH_ARTICLES` may name a folder of Markdown files, to be measured in place of the two usual sets. */
export async function disk(postgres) {
  const { BENCH_ARTICLES } = process.env;
  if (BENCH_ARTICLES) return measure('the given articles', bodiesIn(BENCH_ARTICLES), postgres);
  await measure('generated Japanese', generatedBodies(COUNT), postgres);
  await measure('English with code', bodiesIn('node_modules'), postgres);
}

/** Written anew each time, since a restored copy would have none of the gaps that writing leaves. */
export async function largeDisk(postgres) {
  const location = await emptyLocation(postgres);
  const blog = await openBlog(location);
  await writeArticles(blog, LARGE_COUNT);
  await closeBlog(blog);
  await reportDisk('generated Japanese', location, generatedBodies(LARGE_COUNT));
}
