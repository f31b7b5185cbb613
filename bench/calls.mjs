// `get_article` against the SDK's McpServer, which answers the same from memory.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blogOf } from './blogs.mjs';
import { compare, cpuPerRequest, mcpRequest, pidsOf, send, succeeded } from './measure.mjs';
import { scratch, serve, start } from './processes.mjs';
import { compareUnderWrk } from './wrk.mjs';

const ARTICLES = 200;
const IDS = Array.from({ length: ARTICLES }, (_, index) => index + 1);
/** The least that an McpServer can be given. It registers each of its tools again for every request. */
const SMALL_TOOL = { name: 'get_article', inputSchema: { type: 'object', properties: { id: { type: 'integer' } } } };

async function startRingi(postgres) {
  const blog = await blogOf(ARTICLES, postgres);
  const server = await serve(blog);
  const [token] = blog.tokens;
  const get = (id, isModern) => mcpRequest(token, 'tools/call', { name: 'get_article', arguments: { id } }, isModern);
  const { tools } = await send(server.origin, mcpRequest(token, 'tools/list', {}));
  const resultsById = {};
  for (const id of IDS) {
    const { content, structuredContent } = await send(server.origin, get(id));
    resultsById[id] = { content, structuredContent };
  }
  return { ...server, pids: pidsOf(server, postgres), get, tools, resultsById };
}

async function startBaseline(tools, resultsById) {
  const file = join(scratch, 'answers.json');
  writeFileSync(file, JSON.stringify({ tools, resultsById }));
  const server = await start(['bench/baselines/sdk.mjs', file]);
  return { ...server, pids: [server.pid] };
}

export async function call(postgres) {
  const ringi = await startRingi(postgres);
  const sdk = await startBaseline(ringi.tools, ringi.resultsById);
  for (const [way, isModern, connections, warmUps] of [
    ['2026-07-28', true, 8, 5],
    ['initialize era', false, 8, 2],
    ['one at a time', true, 1, 0],
  ]) {
    const [ours, baseline] = [ringi, sdk].map(
      ({ pids, origin }) =>
        () =>
          cpuPerRequest(pids, { origin, next: ringi.get(100, isModern), isRight: succeeded, connections }),
    );
    await compare(`get_article (${way}), to McpServer`, { unit: 'µs of CPU', warmUps }, ours, baseline);
  }
  await Promise.all([ringi.stop(), sdk.stop()]);
}

/** The ratio depends on the baseline's schemas, and a cache would make it depend on the articles. So both vary. */
export async function callWithWrk(postgres) {
  const ringi = await startRingi(postgres);
  for (const [schemas, tools] of [
    ["the blog's tools", ringi.tools],
    ['one small tool', [SMALL_TOOL]],
  ]) {
    const sdk = await startBaseline(tools, ringi.resultsById);
    for (const [articles, ids, warmUps] of [
      [`${ARTICLES} articles`, IDS, 6],
      ['one article', [100], 0],
    ]) {
      const load = { requests: ids.map((id) => ringi.get(id)), expected: 'structuredContent' };
      await compareUnderWrk(`get_article of ${articles}, to McpServer with ${schemas}`, { warmUps }, load, ringi, sdk);
    }
    await sdk.stop();
  }
  await ringi.stop();
}
