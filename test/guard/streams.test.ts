import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postMessage } from '../support/mcp.ts';
import { startHttp } from './start.ts';

const PREFIX = 'io.modelcontextprotocol';
const HEADERS = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'subscriptions/listen' };
const _meta = { [`${PREFIX}/protocolVersion`]: '2026-07-28', [`${PREFIX}/clientCapabilities`]: {} };
const LISTEN = { method: 'subscriptions/listen', params: { _meta, notifications: { resourcesListChanged: true } } };

async function listenThriceAndDrop(url) {
  const { host, port } = new URL(url);
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, ...LISTEN });
  const headers = {
    ...HEADERS,
    host,
    authorization: 'Bearer write',
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    'content-length': body.length,
  };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const socket = connect(Number(port), '127.0.0.1');
  socket.write(`POST / HTTP/1.1\r\n${lines.join('')}\r\n${body}`.repeat(3));
  expect(`${await once(socket, 'data')}`).toContain('200 OK');
  socket.destroy();
}

test.each([
  ['is refused for its parameters', (url) => postMessage(url, 'write', { ...LISTEN, params: { _meta } }, HEADERS)],
  ['is refused for its era', (url) => postMessage(url, 'write', { method: LISTEN.method })],
  ['is closed by the client', async (url) => (await postMessage(url, 'write', LISTEN, HEADERS)).body.cancel()],
  ['is dropped with others behind it on its connection', listenThriceAndDrop],
])('no timer stays after a listen request that %s', async (_name, listen) => {
  const { url, lookUps } = await startHttp({ watchResources() {} });
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  await listen(url);
  await expect.poll(() => vi.getTimerCount()).toBe(0);
  lookUps.length = 0;
  vi.advanceTimersByTime(10_000);
  expect(lookUps).toEqual([]);
});
