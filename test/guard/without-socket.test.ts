import { getRequestListener } from '@hono/node-server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../support/http.ts';
import { notesServer } from './notes-server.ts';
import { connectWithoutSocket, createEndpoint, requestWith } from './start.ts';

const MB = 2 ** 20;

/** A request whose body starts with these bytes and never ends. */
function stalledRequest(bytes, init) {
  const body = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(bytes)) });
  return requestWith('write', undefined, { body, ...init });
}

const ping = async (endpoint, token = 'write') => (await endpoint(requestWith(token))).text();

test.each([
  ['the public URL', 'https://notes.example', {}, 401],
  ['loopback', 'http://localhost', {}, 401],
  ['a foreign host in the URL', 'https://evil.example', {}, 403],
  ['a foreign Host header', 'https://notes.example', { host: 'evil.example' }, 403],
  ['a foreign Origin', 'https://notes.example', { origin: 'https://evil.example' }, 403],
  ['an Origin on another port', 'https://notes.example', { origin: 'https://notes.example:8443' }, 403],
])('a request without a token, with %s', async (_name, url, headers, status) => {
  expect((await createEndpoint().endpoint(url, { headers })).status).toBe(status);
});

test('the address that a server passes is the one that is rate-limited', async () => {
  const { endpoint } = createEndpoint({ rateLimit: 1 });
  const guessFrom = async (address) =>
    (await endpoint(requestWith('guess'), { address, finished: new AbortController().signal })).status;
  expect(await guessFrom('192.0.2.1'), 'the first guess').toBe(401);
  expect(await guessFrom('192.0.2.1'), 'the same address').toBe(429);
  expect(await guessFrom('192.0.2.2'), 'another address').toBe(401);
});

test("the endpoint is a handler for Hono's own server, which passes a second argument of its own", async () => {
  const { endpoint } = createEndpoint();
  const { origin } = await serveOnLoopback(getRequestListener(endpoint));
  const request = requestWith('write');
  const response = await fetch(origin, { method: 'POST', headers: request.headers, body: await request.text() });
  expect(await response.text()).toContain('"result"');
});

test('as with fetch, options apply to a Request too', async () => {
  const response = await createEndpoint().endpoint(requestWith('write'), {
    headers: { authorization: 'Bearer guess' },
  });
  expect(response.status).toBe(401);
});

describe('limits', () => {
  test('a body without end is refused at 16 MB', async () => {
    const body = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(MB)) });
    const headers = { 'content-length': '10' };
    expect((await createEndpoint().endpoint(requestWith('write', undefined, { body, headers }))).status).toBe(413);
  });

  test('a body that breaks off is a parse error', async () => {
    const body = new ReadableStream({ pull: (stream) => stream.error(new Error('broken')) });
    const response = await createEndpoint().endpoint(requestWith('write', undefined, { body }));
    expect(await response.json()).toMatchObject({ error: { code: -32700, message: 'The request was cut short.' } });
  });

  test.each([
    ['200 open requests', 200, 1],
    ['64 MB under way', 4, 16 * MB],
  ])('a token has %s, until it aborts them', async (limit, count, bytes) => {
    const { endpoint } = createEndpoint();
    const senders = Array.from({ length: count + 1 }, () => new AbortController());
    // Kept, since a request that is garbage-collected no longer follows its signal.
    const requests = senders.map(({ signal }) => stalledRequest(bytes, { signal }));
    const refused = await Promise.race(requests.map((request) => endpoint(request)));
    expect(await refused.text(), 'the one too many').toContain(limit);
    expect(await ping(endpoint), 'a later request').toContain(limit);
    expect(await ping(endpoint, 'other'), 'another token').toContain('"result"');
    for (const sender of senders) sender.abort();
    expect(await ping(endpoint), `after ${requests.length} aborts`).toContain('"result"');
  });

  test('a small response is finished even if nobody reads it', async () => {
    const { endpoint } = createEndpoint();
    for (let count = 1; count <= 250; count++)
      expect((await endpoint(requestWith('write'))).status, `request ${count}`).toBe(200);
  });

  test.each([
    ['read', (response) => response.text()],
    ['cancelled', (response) => response.body.cancel()],
  ])('large answers count against 32 MB until they are %s', async (_name, finish) => {
    const resources = [{ ...notesServer.resources[0], read: async () => 'x'.repeat(20 * MB) }];
    const { endpoint } = createEndpoint({}, { ...notesServer, resources });
    const read = () => endpoint(requestWith('write', { method: 'resources/read', params: { uri: 'notes://index' } }));
    const answer = async () => (await (await read()).text()).slice(0, 300);
    const unread = await read();
    expect(await answer()).toContain('32 MB of unread answers');
    await finish(unread);
    expect(await answer()).toContain('xxx');
  });
});

describe('subscriptions', () => {
  async function listen(options) {
    let announce = () => {};
    const { endpoint, tokens } = createEndpoint({ watchResources: (changed) => (announce = changed), ...options });
    const { client } = await connectWithoutSocket(endpoint, 'write', 'modern');
    const open = () => client.listen({ resourceSubscriptions: ['notes://index'] });
    return { client, tokens, announce, open, stream: await open() };
  }

  test('a subscriber hears of a change', async () => {
    const { client, announce } = await listen();
    const heard = new Promise((resolve) => client.setNotificationHandler('notifications/resources/updated', resolve));
    announce(['notes://index']);
    expect((await heard).params.uri).toBe('notes://index');
  });

  test('a token has 50 open streams, and closing one makes room', async () => {
    const { open, stream } = await listen();
    await Promise.all(Array.from({ length: 49 }, open));
    await expect(open()).rejects.toThrow('50 open streams');
    await stream.close();
    await expect(open()).resolves.toBeDefined();
  });

  test('a stream ends when its token is revoked, and leaves no timer', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => vi.useRealTimers());
    const { stream, tokens } = await listen();
    tokens.delete('write');
    vi.advanceTimersByTime(2000);
    await stream.closed;
    expect(vi.getTimerCount()).toBe(0);
  });

  test('a stream ends when the server stops, and no new one opens', async () => {
    const closing = new AbortController();
    const { stream, open } = await listen({ closing: closing.signal });
    closing.abort();
    await stream.closed;
    await expect(open()).rejects.toThrow('The server is stopping');
  });
});
