import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './needs.ts';
import { freePort } from './programs.ts';
import { openSession, TOOLS } from './servers/shop.mjs';

export { TOOLS };

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function withDescription(name, description) {
  return TOOLS.map((tool) => (tool.name === name ? { ...tool, description } : tool));
}

/** The recording server on stdio. `entry` goes into a gateway's file. */
export function localShop(initially = {}) {
  const folder = scratchFolder();
  let behaviour = {};
  const messages = () =>
    readFileSync(join(folder, 'record'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const shop = {
    folder,
    entry: { command: process.execPath, args: [fileURLToPath(new URL('servers/shop.mjs', import.meta.url)), folder] },
    behaviour: () => behaviour,
    behave(changes) {
      behaviour = { ...behaviour, ...changes };
      writeFileSync(join(folder, 'next'), JSON.stringify(behaviour));
      renameSync(join(folder, 'next'), join(folder, 'behaviour'));
    },
    received: (method) => messages().filter((message) => message.method === method),
    calls: () => shop.received('tools/call').map(({ params }) => ({ name: params.name, arguments: params.arguments })),
    processes: () => [...new Set(messages().map(({ pid }) => pid))].filter(isAlive),
  };
  writeFileSync(join(folder, 'record'), '');
  shop.behave(initially);
  return shop;
}

/** The same over Streamable HTTP, with sessions that it forgets when it stops. With `token`, it takes only that one. */
export async function remoteShop(initially = {}) {
  const shop = localShop(initially);
  const sessions = new Map();

  const server = createServer(async (request, response) => {
    const { token, forgottenStatus = 404 } = shop.behaviour();
    const { authorization, 'mcp-session-id': session } = request.headers;
    if (token && authorization !== `Bearer ${token}`)
      return response.writeHead(401).end(`${authorization} has expired`);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = await json(request).catch(() => ({}));
    const id = message.method === 'initialize' ? randomUUID() : session;
    if (message.method === 'initialize')
      sessions.set(
        id,
        openSession(shop.folder, { onExit: () => server.closeAllConnections(), env: () => request.headers }),
      );
    if (!sessions.has(id)) return response.writeHead(id ? forgottenStatus : 400).end();
    const { status } = message.params?.arguments ?? {};
    if (status) {
      await sessions.get(id)(message, () => {});
      return response.writeHead(status).end('No such session');
    }
    const isRequest = message.method && message.id !== undefined;
    response
      .writeHead(isRequest ? 200 : 202, { 'content-type': 'text/event-stream', 'mcp-session-id': id })
      .flushHeaders();
    await sessions.get(id)(message, (sent) =>
      response.write(`data: ${JSON.stringify({ jsonrpc: '2.0', ...sent })}\n\n`),
    );
    response.end();
  });

  const start = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  async function stop() {
    if (!server.listening) return;
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    sessions.clear();
    await closed;
  }
  const port = await freePort();
  await start(port);
  onTestFinished(stop);
  return {
    ...shop,
    entry: { url: `http://127.0.0.1:${port}/mcp` },
    stop,
    isUp: () => server.listening,
    start: async () => server.listening || start(port),
  };
}
