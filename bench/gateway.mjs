import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { addAdmin } from '../src/accounts/people/admins.ts';
import { issueToken } from '../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../src/audit/actor.ts';
import { closeBlog, openBlog } from '../src/blog/open.ts';
import { freePort } from '../test/support/programs.ts';
import { ADMIN, emptyLocation, flagsOf } from './blogs.mjs';
import { compare, cpuPerRequest, mcpRequest, pidsOf, send } from './measure.mjs';
import { childrenOf, RINGI, scratch, start } from './processes.mjs';
import { EVERYTHING, installed } from './programs.mjs';

const MESSAGE = 'こんにちは';
const isRight = (body) => body.includes(`Echo: ${MESSAGE}`);

function saved(name, value) {
  writeFileSync(join(scratch, name), JSON.stringify(value));
  return join(scratch, name);
}

async function startGateway(postgres) {
  const location = await emptyLocation(postgres);
  const blog = await openBlog(location);
  await addAdmin(blog, OPERATOR, { email: ADMIN.email, role: 'owner' });
  const token = await issueToken(blog, OPERATOR, {
    email: ADMIN.email,
    name: 'bench',
    days: 1,
    scope: 'write',
    endpoint: 'gateway',
  });
  await closeBlog(blog);
  const everything = { command: process.execPath, args: [EVERYTHING], rules: [{ tool: 'echo', action: 'pass' }] };
  const file = saved('servers.json', { mcpServers: { everything } });
  const server = await start([
    RINGI,
    'gateway',
    file,
    '--port',
    '0',
    '--rate-limit',
    '1000000000',
    ...flagsOf(location),
  ]);
  return {
    ...server,
    token,
    path: '/api/gateway',
    tool: 'everything__echo',
    pids: pidsOf(server, postgres),
  };
}

async function startProxy() {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const flags = ['--host', '127.0.0.1', '--port', String(port), '--server', 'stream', '--stateless', '--no-eventStore'];
  const server = await start([installed('mcp-proxy', '6.11.8'), ...flags, '--', process.execPath, EVERYTHING], origin);
  while (!(await fetch(`${origin}/ping`).catch(() => false))) await setTimeout(100);
  return { ...server, path: '/mcp', tool: 'echo', pids: [server.pid] };
}

function echoAt({ token = '', path = '/', tool = 'echo' }, isModern) {
  return { ...mcpRequest(token, 'tools/call', { name: tool, arguments: { message: MESSAGE } }, isModern), path };
}

/** The server behind a relay is not counted, as it has to run either way. */
function load(side, isModern, connections) {
  const { origin, pid, pids = [pid] } = side;
  return () =>
    cpuPerRequest(pids, { origin, next: echoAt(side, isModern), isRight, connections, without: childrenOf(pid) });
}

export async function gateway(postgres) {
  const [ringi, proxy] = [await startGateway(postgres), await startProxy()];
  const { tools } = await send(proxy.origin, { ...mcpRequest('', 'tools/list', {}), path: proxy.path });
  const { content } = await send(ringi.origin, echoAt(ringi, true));
  const baseline = (offered) =>
    start(['bench/baselines/sdk.mjs', saved('answers.json', { tools: offered, result: { content } })]);
  const [whole, smallest] = [await baseline(tools), await baseline(tools.filter(({ name }) => name === 'echo'))];

  for (const [way, sdk, isModern, connections] of [
    ['2026-07-28', whole, true, 8],
    ['initialize era', whole, false, 8],
    ['one at a time', whole, true, 1],
    ['one tool', smallest, true, 8],
  ]) {
    const options = { unit: 'µs of CPU', warmUps: 4, rounds: 7 };
    const sdkLoad = load(sdk, isModern, connections);
    await compare(`Passed call (${way}), to McpServer`, options, load(ringi, isModern, connections), sdkLoad);
    await compare(`mcp-proxy (${way}), to McpServer`, options, load(proxy, isModern, connections), sdkLoad);
  }
  await Promise.all([ringi, proxy, whole, smallest].map((server) => server.stop()));
}
