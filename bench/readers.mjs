// How long readers wait for pages that are not cached, with and without other work on the server.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { article } from './articles.mjs';
import { blogOf } from './blogs.mjs';
import { callTool, FROM_A_BROWSER, report } from './measure.mjs';
import { signIn } from './person.mjs';
import { serve } from './processes.mjs';

const ARTICLES = 200;
const READERS_A_SECOND = 50;
/** In each pass, every article is read once. */
const PASSES = 5;
/** Between two steps of one app or person. It keeps a token within the default rate limit. */
const PAUSE_MS = 250;
/** In characters. The second is close to the most that a body may have. */
const LONG_BODIES = [100_000, 990_000];

function bodyOfLength(length) {
  let body = '';
  for (let number = 1; body.length < length; number++) body += article(number).body;
  return body.slice(0, length);
}

function check(isRight, what) {
  if (!isRight) throw new Error(`${what} went wrong`);
}

/** An app that rewrites one draft. Each call of the result saves it once more, and gives the saved article. */
async function draftSaver(call, title, body) {
  let saved = await call('create_article', { title, body });
  return async () => {
    const { id, revision } = saved;
    saved = await call('update_article', { id, base_revision: revision, body: `第${revision}稿\n\n${body}` });
    check(saved.revision === revision + 1, 'A save');
    return saved;
  };
}

/** By what each does once. Every text is new, so that no rendering or check is reused. */
async function backgroundWork({ origin }, { tokens }, person, longLength) {
  const [one, two, three] = tokens.map((token) => (name, input) => callTool(origin, token, name, input));
  function publisher(call, save) {
    return async () => {
      const { id, revision } = await save();
      const { approval_id, review_url } = await call('publish_article', { id, revision });
      const review = new URL(review_url).pathname;
      check((await person.read(review)).includes(`第${revision - 1}稿`), 'A review');
      await person.post(`${review}/approve`);
      check((await call('get_approval', { approval_id })).state === 'approved', 'An approval');
    };
  }
  let cards = 0;
  async function drawCard() {
    const png = await person.read(`/articles/a${(cards++ % ARTICLES) + 1}/card.png`);
    check(png.includes('PNG'), 'A card');
  }
  return {
    saves: await draftSaver(one, 'Draft', article(1).body),
    reviews: publisher(two, await draftSaver(two, 'Short', article(2).body)),
    'long reviews': publisher(three, await draftSaver(three, 'Long', bodyOfLength(longLength))),
    cards: drawCard,
  };
}

/** Repeats each kind of work beside the others until `measure` ends, and counts how often each was done. */
async function during(work, measure) {
  let isOver = false;
  const loops = Object.entries(work).map(async ([name, step]) => {
    let count = 0;
    for (; !isOver; count++) await step().then(() => setTimeout(PAUSE_MS));
    return `${count} ${name}`;
  });
  const [times, ...counts] = await Promise.all([measure().finally(() => (isOver = true)), ...loops]);
  return { times, counts };
}

function summarize(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(sorted.length * share) - 1];
  return { slowest1Percent: at(0.99), text: `median ${at(0.5).toFixed(1)}, slowest ${at(1).toFixed(0)} ms` };
}

export async function readers(postgres) {
  const blog = await blogOf(ARTICLES, postgres);
  const server = await serve(blog);
  const person = await signIn(server.origin);
  const thread = new Worker(new URL('reader-thread.mjs', import.meta.url), { execArgv: [] });
  const urls = Array.from({ length: ARTICLES }, (_, index) => `${server.origin}/articles/a${index + 1}`);

  let names = 0;
  /** The blog has a new name in each pass, so a page that shows it was not in the cache. */
  async function readAll(passes = PASSES, perSecond = READERS_A_SECOND) {
    const times = [];
    for (let pass = 0; pass < passes; pass++) {
      const name = `Blog number ${++names}.`;
      await person.post('/admin/settings', { name, description: '', language: 'ja', timeZone: 'Asia/Tokyo' });
      thread.postMessage({ urls, perSecond, headers: FROM_A_BROWSER, expected: name });
      times.push(...(await once(thread, 'message'))[0]);
    }
    return times;
  }

  // To warm up.
  await readAll(3, 4 * READERS_A_SECOND);
  const idle = summarize(await readAll());
  report('Slowest 1% of uncached pages, idle', `${idle.slowest1Percent.toFixed(1)} ms`, idle.text);
  for (const length of LONG_BODIES) {
    const { times, counts } = await during(await backgroundWork(server, blog, person, length), readAll);
    const { slowest1Percent, text } = summarize(times);
    report(
      `  Busy, with a long article of ${length.toLocaleString('en')} characters`,
      `${(slowest1Percent / idle.slowest1Percent).toFixed(1)}×`,
      `${slowest1Percent.toFixed(0)} ms; ${text}; ${counts.join(', ')}`,
    );
  }
  await Promise.all([thread.terminate(), server.stop()]);
}
