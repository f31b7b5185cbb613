import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { callNamed, configOf, connectionTo } from '../support/client.ts';
import { sessionServer, textResult } from '../support/host.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';

// Undici counts its timeouts on a clock of its own.
const undiciClock = createRequire(import.meta.url)('undici/lib/util/timers.js');

test.each([
  ['before its headers', 'directly'],
  ['after its headers', 'directly'],
  ['before its headers', 'through a proxy'],
  ['after its headers', 'through a proxy'],
])('a call outlasts ten minutes of silence %s, %s', async (when, route) => {
  const start = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  const held = [];
  const server = await sessionServer(({ method, id }, response) => {
    if (method !== 'tools/call') return false;
    if (when === 'after its headers') start(response);
    return held.push({ id, response });
  });
  const answered = [];
  const onHeaders = ({ response }) => answered.push(response.headers.join());
  subscribe('undici:request:headers', onHeaders);
  vi.stubEnv('HTTP_PROXY', (await startProxy()).url);
  onTestFinished(() => {
    unsubscribe('undici:request:headers', onHeaders);
    vi.unstubAllEnvs();
  });

  const url = route === 'directly' ? server.url : behindProxy(server.url);
  const result = callNamed(connectionTo(await configOf({ url, timeout: 3_600_000 })), 'save');
  await expect.poll(() => held).toHaveLength(1);
  if (when === 'after its headers') await expect.poll(() => answered.join()).toContain('text/event-stream');
  for (const ms of [1000, 600_000, 1000]) undiciClock.tick(ms);

  const [{ id, response }] = held;
  if (when === 'before its headers') start(response);
  response.end(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result: textResult('at last') })}\n\n`);
  expect(await result).toEqual(textResult('at last'));
});

test('a call that times out is cancelled, and its connection is closed', async () => {
  const onClose = vi.fn();
  const server = await sessionServer(
    ({ method }, response) => method === 'tools/call' && response.on('close', onClose),
  );
  const connection = connectionTo(await configOf({ url: server.url, timeout: 1000 }));
  await expect(callNamed(connection, 'save')).rejects.toThrow('did not answer within 1 s');
  await expect.poll(() => onClose).toHaveBeenCalled();
  expect(server.count('notifications/cancelled')).toBe(1);
});
