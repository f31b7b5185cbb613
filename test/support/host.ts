import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { RINGI, ringi, startNode } from './command.ts';
import { serveOnLoopback } from './http.ts';
import { scriptedModel } from './model.ts';
import { scratchFolder } from './needs.ts';

export const OWN_CONFIG = '.config/ringi/config.json';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const node = (path, ...args) => ({ command: process.execPath, args: [inRepository(path), ...args] });

export const raw = (behaviour = {}) => node('test/support/servers/raw.mjs', JSON.stringify(behaviour));
export const sdk = (era = 'modern') => node('test/support/servers/sdk.mjs', era);
export const published = (name, ...args) =>
  node(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, ...args);
export const textResult = (text) => ({ content: [{ type: 'text', text }] });

/** A folder that is both the home and the working folder, with these servers in the user's own file. */
export function workplace(mcpServers, env = {}) {
  const cwd = scratchFolder();
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8') : '');
  const self = {
    cwd,
    env,
    read,
    write(name, content) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(
        join(cwd, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
    },
    /** What a raw server with `record: name` was sent. */
    received: (name, method) =>
      read(name)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
        .filter((message) => !method || message.method === method),
    ringi: (args, input) => ringi(args, { cwd, env, input }),
    start: (args) => startNode([RINGI, ...args], { cwd, env }),
    async toolNames(...flags) {
      const outcome = await self.ringi(['tools', '--json', ...flags]);
      return { ...outcome, names: JSON.parse(outcome.stdout).tools.map(({ server, name }) => `${server}/${name}`) };
    },
    /** `ringi run` with a scripted model. */
    async run(flags, ...replies) {
      const model = await scriptedModel(...replies);
      return { ...(await self.ringi(['run', 'Go.', ...model.flags, ...flags])), ...model };
    },
  };
  if (mcpServers) self.write(OWN_CONFIG, { mcpServers });
  return self;
}

/** An old-era HTTP server with sessions. `intercept` may answer a request itself, and says so with `true`. */
export async function sessionServer(intercept = () => false) {
  const state = { session: 's1', requests: [], description: 'Saves.' };
  const { origin, stop } = await serveOnLoopback(async (request, response) => {
    const message = request.headers['content-type']?.includes('json') ? await json(request) : {};
    state.requests.push({ ...message, path: request.url, headers: request.headers });
    if (await intercept(message, response, request)) return;
    const { id, method, params } = message;
    const session = request.headers['mcp-session-id'];
    if (request.method !== 'POST') return response.writeHead(405).end();
    if (method !== 'initialize' && session !== state.session) return response.writeHead(session ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: params.protocolVersion,
        capabilities: { tools: { listChanged: true } },
        serverInfo: { name: 'http', version: '1' },
      },
      'tools/list': { tools: [{ name: 'save', description: state.description, inputSchema: { type: 'object' } }] },
      'tools/call': textResult(`saved in ${session}`),
    }[method];
    response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': state.session });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  return Object.assign(state, {
    origin,
    url: `${origin}/mcp`,
    stop,
    count: (method) => state.requests.filter((one) => one.method === method).length,
  });
}

/** A zombie has ended, even if nothing in a container reaps it. */
export function isAlive(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
