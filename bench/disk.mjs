// How much the database holds for each byte of text.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { article } from './articles.mjs';
import { ADMIN } from './blogs.mjs';
import { importedBlog } from './imported.mjs';
import { mcpRequest, report, send } from './measure.mjs';
import { serve } from './processes.mjs';

const COUNT = 400;

async function bytesOnDisk({ data, database }) {
  if (!database) return readdirSync(data).reduce((sum, name) => sum + statSync(join(data, name)).size, 0);
  const client = new pg.Client(database);
  await client.connect();
  const { rows } = await client.query('select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables');
  await client.end();
  return Number(rows[0].bytes);
}

/** The Markdown files of 2,000 to 60,000 characters, without images, whose absence would keep them from going live. */
function bodiesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    /(?<!changelog|history|license)\.md$/i.test(name),
  );
  const texts = files.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
  const bodies = texts.map((text) => text.replace(/^---\n.*?\n---\n/s, '').replace(/!\[|<img/g, '['));
  return [...new Set(bodies)].filter(({ length }) => length > 2000 && length < 60_000).slice(0, COUNT);
}

/** With the server stopped, so that SQLite's log has been folded into the file. */
async function growthBy(blog, work) {
  const before = await bytesOnDisk(blog);
  const { origin, stop } = await serve(blog);
  const call = async (name, input) =>
    (await send(origin, mcpRequest(blog.token, 'tools/call', { name, arguments: input }))).structuredContent;
  const result = await work(call, origin);
  await stop();
  return { result, growth: (await bytesOnDisk(blog)) - before };
}

async function review(call, origin, { id, revision }) {
  const signIn = { method: 'POST', body: new URLSearchParams(ADMIN), headers: { origin }, redirect: 'manual' };
  const [cookie] = (await fetch(`${origin}/admin/sign-in`, signIn)).headers.getSetCookie();
  const { review_url } = await call('publish_article', { id, revision });
  if (!(await (await fetch(review_url, { headers: { cookie } })).text()).includes('Approve'))
    throw new Error('No review');
}

async function measure(name, bodies, postgres) {
  const blog = await importedBlog(
    bodies.map((body, index) => ({ ...article(index + 1), body })),
    postgres,
  );
  if (blog.live.length !== bodies.length) throw new Error(`Only ${blog.live.length} articles went live`);
  const text = Buffer.byteLength(bodies.join(''));
  const ratio = (await bytesOnDisk(blog)) / text;
  const detail = `${bodies.length} live articles, ${(text / 1e6).toFixed(1)} MB`;
  report(`Disk, to the text: ${name}`, `${ratio.toFixed(2)}×`, detail, ratio > 5 && '5×');

  const body = `版0\n\n${bodies.slice(0, 25).join('\n\n')}`;
  const draft = await growthBy(blog, (call) => call('create_article', { title: 'Long', body }));
  const { growth } = await growthBy(blog, async (call, origin) => {
    const edit = { id: draft.result.id, base_revision: 1, body: body.replace('版0', '版1') };
    await review(call, origin, await call('update_article', edit));
  });
  const added = growth / Buffer.byteLength(body);
  const length = `a body of ${(Buffer.byteLength(body) / 1000).toFixed(0)} KB`;
  report('  One character changed and reviewed, to that body', `${added.toFixed(2)}×`, length, added > 2 && '2×');
}

/** `BENCH_ARTICLES` may name a folder of Markdown files, to be measured in place of the two usual sets. */
export async function disk(postgres) {
  const { BENCH_ARTICLES } = process.env;
  if (BENCH_ARTICLES) return measure('the given articles', bodiesIn(BENCH_ARTICLES), postgres);
  const generated = Array.from({ length: COUNT }, (_, index) => article(index + 1).body);
  await measure('generated Japanese', generated, postgres);
  await measure('English with code', bodiesIn('node_modules'), postgres);
}
