import { setTimeout } from 'node:timers/promises';
import { WORDS } from './articles.mjs';
import { blogOf } from './blogs.mjs';
import { compare, cpuOneByOne, mcpRequest, pidsOf, report, send, succeeded } from './measure.mjs';
import { residentMib, serve, start, timed } from './processes.mjs';

const unit = 'µs of CPU';

function workOn({ count, tokens }) {
  let turn = 0;
  const revisions = new Map();
  // A stride that visits every article.
  const someId = () => ((++turn * 7919) % count) + 1;
  const tool = (name, input) => mcpRequest(tokens[turn % tokens.length], 'tools/call', { name, arguments: input });
  const searches = Object.entries(WORDS).flatMap(([kind, word]) => [
    [`Search by tool, ${kind} word`, () => tool('list_articles', { query: word })],
    // Spaces and tabs in a new pattern each time, which miss the page cache and change no word.
    [
      `Search by reader, ${kind} word`,
      () => ({
        path: `/search?q=${encodeURIComponent(word + (++turn).toString(2).replace(/./g, (bit) => ' \t'[bit]) + word)}`,
      }),
    ],
  ]);
  function update() {
    const id = someId();
    const base_revision = revisions.get(id) ?? 1;
    revisions.set(id, base_revision + 1);
    return tool('update_article', { id, base_revision, edits: [{ old_text: ' 版', new_text: ' 版+' }] });
  }
  return [
    ['Get', () => tool('get_article', { id: someId() })],
    ['List', () => tool('list_articles', {})],
    ['List by topic', () => tool('list_articles', { topic: '設計' })],
    ['List drafts', () => tool('list_articles', { status: 'draft' })],
    ...searches,
    ['Search by tool, in a topic', () => tool('list_articles', { query: WORDS.common, topic: '設計' })],
    ['Update', update],
  ];
}

export async function scale(postgres) {
  const sides = [];
  for (const count of [20_000, 2000]) {
    const blog = await blogOf(count, postgres);
    sides.push({ server: await serve(blog), work: workOn(blog) });
  }
  const isRight = (body) => succeeded(body) || body.includes('<mark>');
  for (const [index, [name]] of sides[0].work.entries()) {
    const [large, small] = sides.map(
      ({ server, work }) =>
        () =>
          cpuOneByOne(pidsOf(server, postgres), server.origin, work[index][1], isRight),
    );
    await compare(`${name}: 20,000 to 2,000`, { unit, rounds: 3 }, large, small);
  }
  await Promise.all(sides.map(({ server }) => server.stop()));
}

export async function restart(postgres) {
  const blog = await blogOf(200, postgres);
  async function toFirstPage(whileUp) {
    const began = performance.now();
    const server = await serve(blog);
    if (!(await (await fetch(`${server.origin}/articles/a100`)).text()).includes(WORDS.common))
      throw new Error('No article was served');
    const elapsed = performance.now() - began;
    await whileUp?.(server);
    await server.stop();
    return elapsed;
  }
  await compare('Restart to first page, to node -e 0', { unit: 'ms', rounds: 11 }, toFirstPage, () =>
    timed(['-e', '0']),
  );
  const bare = await start(['bench/baselines/bare.mjs']);
  await toFirstPage(async ({ origin, pid }) => {
    await send(origin, mcpRequest(blog.tokens[0], 'tools/call', { name: 'get_article', arguments: { id: 1 } }));
    await setTimeout(10_000);
    const idle = residentMib(pid);
    report(
      'Memory when idle, after a page and a call',
      `${idle.toFixed(0)} MiB`,
      `bare Node: ${residentMib(bare.pid).toFixed(0)} MiB`,
    );
  });
  await bare.stop();
}
