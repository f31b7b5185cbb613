import { setTimeout } from 'node:timers/promises';
import { article, WORDS } from './articles.mjs';
import { blogOf } from './blogs.mjs';
import { callTool, report } from './measure.mjs';
import { signIn } from './person.mjs';
import { residentMib, serve } from './processes.mjs';

const MINUTES = 10;

/** Readers, searches, agents that write and a person who approves, all at once. */
export async function soak(postgres) {
  const blog = await blogOf(200, postgres);
  const { origin, pid, stop } = await serve(blog);
  const person = await signIn(origin);
  let requests = 0;
  const call = (name, input) => callTool(origin, blog.tokens[requests % 8], name, input);
  async function write() {
    const { id } = await call('create_article', { ...article(requests + 1), slug: undefined });
    await call('update_article', { id, base_revision: 1, summary: '要約' });
    const review = new URL((await call('publish_article', { id, revision: 2 })).review_url).pathname;
    await person.read(review);
    await person.post(`${review}/approve`);
    await setTimeout(500);
  }

  let isOver = false;
  const kinds = [
    () => person.read(`/articles/a${(requests % 200) + 1}`),
    () =>
      person.read(['/', '/feed.xml', `/search?q=${encodeURIComponent(WORDS.common)}+${requests % 999}`][requests % 3]),
    () => call('get_article', { id: (requests % 200) + 1 }),
    () => call('list_articles', { query: WORDS.common }),
    write,
  ];
  const loops = kinds.map(async (kind) => {
    for (; !isOver; requests++) await kind();
  });
  const minutes = [];
  while (minutes.length < MINUTES) {
    let sum = 0;
    for (let second = 0; second < 60; second++) sum += await setTimeout(1000).then(() => residentMib(pid));
    minutes.push(Math.round(sum / 60));
  }
  isOver = true;
  await Promise.all(loops);
  report(
    'Memory in minute 10 of mixed load, to minute 3',
    `${(minutes[9] / minutes[2]).toFixed(2)}×`,
    `${minutes.join(', ')} MiB; ${requests} steps`,
  );
  await stop();
}
